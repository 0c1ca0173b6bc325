export function startDecisions() {}
