// Plays a video, whose frames have no elements.
import { clamp } from "../dom/geometry.js";

/** @typedef {import("./player.js").Deck} Deck */

/** Browsers do not tell a video's frame rate. */
const STEP_MS = 1000 / 30;

/**
 * @param {string} address
 * @param {(cause: string, detail: string) => void} fail Also told of damage that is found while playing.
 * @returns {Promise<Deck>}
 */
export async function openVideo(address, fail) {
  const video = Object.assign(document.createElement("video"), { src: address, preload: "auto", playsInline: true });
  /** @param {string} type */
  const next = (type) => new Promise((resolve) => video.addEventListener(type, resolve, { once: true }));
  video.onerror = () =>
    fail(video.error?.code === MediaError.MEDIA_ERR_NETWORK ? "download" : "format", video.error?.message ?? "");
  document.body.append(video);
  await next("loadedmetadata");
  // A browser that knows only the sound's codec plays that alone.
  if (!video.videoWidth) throw new DOMException("", "NotSupportedError");
  // What a browser's own recorder makes does not say how long it is until its end has been read.
  if (!Number.isFinite(video.duration)) {
    video.currentTime = Number.MAX_SAFE_INTEGER;
    await next("seeked");
  }

  let pausedAt = 0;
  /** @type {Deck} */
  const deck = {
    duration: Math.floor((Number.isFinite(video.duration) ? video.duration : video.currentTime) * 1000),
    get size() {
      return { width: video.videoWidth, height: video.videoHeight };
    },
    get playing() {
      return !video.paused;
    },
    get time() {
      return video.paused && !video.ended ? pausedAt : Math.min(Math.round(video.currentTime * 1000), this.duration);
    },
    seek(time) {
      video.pause();
      pausedAt = clamp(Math.round(time), 0, this.duration);
      video.currentTime = pausedAt / 1000;
    },
    play() {
      video.play().catch(() => {});
    },
    step(by) {
      // The middle of a frame's time is never rounded into its neighbour's.
      this.seek((Math.floor(this.time / STEP_MS) + by + 0.5) * STEP_MS);
    },
    inspect: () => undefined,
    story: () => ({ address: "", route: "/", actions: [] }),
    async still() {
      if (video.seeking) await next("seeked");
      const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
      canvas.getContext("2d", { alpha: false })?.drawImage(video, 0, 0);
      return { png: await (await canvas.convertToBlob()).arrayBuffer(), undrawn: [] };
    },
  };
  return deck;
}
