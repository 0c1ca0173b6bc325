// Reads where an element came from, out of what development builds leave on it.
import { viewOf } from "../dom/tree.js";

/** @typedef {{component?: string, file?: string, line?: number, usedIn?: string}} Origin */

const PATIENCE_MS = 3000;
const LIBRARY = /node_modules|\/\.vite\/|\/deps\//;

/**
 * @param {Element} element
 * @returns {Promise<Origin>} Empty for a production build.
 */
export async function originOf(element) {
  try {
    return (await fromReact(element)) ?? fromSvelte(element) ?? fromVue(element) ?? {};
  } catch {
    return {}; // These are the frameworks' private fields, and a pick must outlive a change in them.
  }
}

/**
 * @param {any} element
 * @returns {Promise<Origin | undefined>}
 */
async function fromReact(element) {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  const own = key && element[key];
  if (!own || !("_debugOwner" in own)) return;
  const places = appPlaces(own, viewOf(element));
  const { value: first } = await places.next();
  // A shared Button says little by itself. The next file up says which one this is.
  for await (const { component = "", file, line } of places) {
    if (file && file !== first?.file) return { ...first, usedIn: `${component} ${file}:${line}`.trim() };
  }
  return first ?? { component: nameOf(own._debugOwner) };
}

/**
 * Yields where the app's own code made an element, and then each component around it. An element that a library made
 * is placed where the app used that library's component.
 * @param {any} own The element's fiber.
 * @param {ReturnType<typeof viewOf>} view
 * @returns {AsyncGenerator<Origin, undefined>}
 */
async function* appPlaces(own, view) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  for (let fiber = own; fiber; fiber = fiber._debugOwner) {
    const source = fiber._debugSource;
    const call = source ? undefined : callerIn(fiber._debugStack?.stack);
    if ((!source && !call) || LIBRARY.test(source?.fileName ?? call?.url)) continue;
    const place = call
      ? await (await import("./sourcemap.js")).originalPosition(view, call, signal)
      : { file: source.fileName, line: source.lineNumber };
    if (!LIBRARY.test(place?.file ?? "")) yield { component: nameOf(fiber._debugOwner), ...place };
  }
}

/** @param {any} owner A fiber, or the record of a server component. */
function nameOf(owner) {
  const type = owner?.type ?? owner;
  const inner = type?.render ?? type?.type;
  return type?.displayName || type?.name || inner?.displayName || inner?.name || undefined;
}

/**
 * React 19 keeps an error for each element. Its first frame is React's own, and its second made the element.
 * @param {string | undefined} stack
 */
function callerIn(stack) {
  const frame = stack?.split("\n").filter((line) => /:\d+:\d+\)?$/.test(line))[1];
  const [, url, line, column] = /([a-z-]+:\/\/.*):(\d+):(\d+)\)?$/.exec(frame ?? "") ?? [];
  return url ? { url, line: Number(line), column: Number(column) } : undefined;
}

/**
 * @param {any} element
 * @returns {Origin | undefined}
 */
function fromSvelte({ __svelte_meta: meta }) {
  if (!meta?.loc) return;
  // Svelte 4, which also gives `char`, counts lines from zero.
  const { file, line, char } = meta.loc;
  return { component: stem(file), file, line: char === undefined ? line : line + 1 };
}

/**
 * Vue knows the file but not the line.
 * @param {any} element
 * @returns {Origin | undefined}
 */
function fromVue(element) {
  // Static content is inserted as text, and only its ancestors are marked.
  let marked = element;
  while (marked && !marked.__vueParentComponent) marked = marked.parentElement;
  // Slot content is rendered by one component and written in another.
  let instance = marked?.__vnode?.ctx ?? marked?.__vueParentComponent;
  while (instance && (!instance.type.__file || LIBRARY.test(instance.type.__file))) instance = instance.parent;
  if (!instance) return;
  const { name, __name: inferred, __file: file } = instance.type;
  return { component: name ?? inferred ?? stem(file), file };
}

/** @param {string} file */
const stem = (file) => /([^/\\]+)\.\w+$/.exec(file)?.[1];
