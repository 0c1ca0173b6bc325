import { Board } from "./board.js";
import { reveal } from "./reveal.js";

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {Promise<import("../bridge/connect.js").Handlers>}
 */
export async function start(link) {
  // A framework that is still hydrating would trip over the overlay. A page that never finishes gets it anyway.
  if (document.readyState !== "complete") {
    await new Promise((resolve) => {
      addEventListener("load", resolve);
      setTimeout(resolve, 3000);
    });
  }
  const board = new Board(link);
  return {
    markers: ({ markers }) => board.show(markers),
    reveal: ({ marker }) => reveal(marker.anchor, link.route),
  };
}
