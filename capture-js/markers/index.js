import { Board } from "./board.js";
import { reveal } from "./reveal.js";
import { hydrated } from "./watch.js";

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {Promise<import("../bridge/connect.js").Handlers>}
 */
export async function start(link) {
  await hydrated();
  const board = new Board(link);
  return {
    markers: ({ markers }) => board.show(markers),
    reveal: ({ marker }) => reveal(marker.anchor, link.route),
  };
}
