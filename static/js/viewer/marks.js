import { one } from "../dom.js";
import { perform } from "./history.js";
import { save } from "./saving.js";
import { dialog, scene } from "./scene.js";
import { outline } from "./shape.js";

/** @typedef {import("./scene.js").Item} Item */

/** @param {string} name */
const create = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);

/**
 * Draws a mark into an SVG element, as views/mark.templ does.
 * @param {Element} parent
 * @param {Item} mark
 */
export function drawMark(parent, { shape, colour }) {
  const path = parent.firstElementChild ?? parent.appendChild(create("path"));
  path.setAttribute("d", outline(shape, scene));
  path.setAttribute("stroke", one(`#head-${colour} path`, dialog).getAttribute("stroke") ?? "");
  path.setAttribute("stroke-width", scene.stroke);
  path.setAttribute("marker-end", shape.kind === "arrow" ? `url(#head-${colour})` : "none");
}

/**
 * @param {string} frame
 * @param {string} id
 * @param {Item | undefined} mark
 */
function show(frame, id, mark) {
  const layer = document.getElementById(`marks-${frame}`);
  const shown = document.getElementById(`mark-${frame}-${id}`);
  if (!mark || !layer || frame !== scene.frame) return mark || shown?.remove();
  const element = shown ?? layer.appendChild(create("svg"));
  element.id = `mark-${frame}-${id}`;
  element.setAttribute("overflow", "visible");
  Object.assign(element.dataset, { mark: id, colour: mark.colour, shape: JSON.stringify(mark.shape) });
  drawMark(element, mark);
}

/**
 * @param {Item | undefined} from
 * @param {Item | undefined} to
 */
function put(from, to) {
  const [frame, id] = [scene.frame, from?.id ?? to?.id ?? ""];
  save({
    path: `frames/${frame}/marks/${id}${to ? "" : "/delete"}`,
    fields: () => ({ colour: to?.colour ?? "", shape: JSON.stringify(to?.shape ?? null) }),
    show: () => show(frame, id, to),
    revert: () => show(frame, id, from),
  });
}

/**
 * Draws, changes or deletes a mark.
 * @param {Item | undefined} before
 * @param {Item | undefined} after
 */
export const changeMark = (before, after) =>
  perform({ redo: () => put(before, after), undo: () => put(after, before) });
