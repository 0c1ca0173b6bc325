export function startPictures() {}
