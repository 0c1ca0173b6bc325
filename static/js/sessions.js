export function startSessions() {}
