// An exact picture: the browser's own pixels, taken by sharing this tab.
import { onScreen, toPage } from "./bridge.js";

/**
 * @param {import("../../capture-js/protocol.js").Rect} clip
 * @param {HTMLElement} cover What must be out of the way.
 * @returns {Promise<Blob>}
 */
export async function exactPicture(clip, cover) {
  cover.style.opacity = "0";
  toPage("overlay", { hidden: true });
  try {
    const size = { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio };
    const options = { video: { displaySurface: "browser", cursor: "never", ...size }, preferCurrentTab: true };
    const stream = await navigator.mediaDevices.getDisplayMedia(options);
    return await photograph(stream, clip).finally(() => stream.getVideoTracks()[0].stop());
  } finally {
    cover.style.opacity = "";
    toPage("overlay", { hidden: false });
  }
}

/**
 * @param {MediaStream} stream
 * @param {import("../../capture-js/protocol.js").Rect} clip
 */
async function photograph(stream, clip) {
  if (stream.getVideoTracks()[0].getSettings().displaySurface !== "browser") throw new Error("not a tab");
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
  await video.play();
  // The browser's "sharing" bar slides in and resizes the tab.
  await new Promise((resolve) => setTimeout(resolve, 400));
  const scale = video.videoWidth / innerWidth;
  const area = onScreen(clip);
  const [x, y, width, height] = [area.x, area.y, area.width, area.height].map((length) => Math.round(length * scale));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(video, x, y, width, height, 0, 0, width, height);
  return canvas.convertToBlob({ type: "image/png" });
}
