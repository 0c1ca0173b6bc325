import { decode } from "@jridgewell/sourcemap-codec";

/**
 * Turns a place in a served script into one in its source. Only the page's own origin is asked.
 * @param {Window} view
 * @param {{url: string, line: number, column: number}} place
 * @param {AbortSignal} signal
 * @returns {Promise<{file: string, line: number} | undefined>}
 */
export async function originalPosition(view, { url, line, column }, signal) {
  /** @param {URL} address */
  const read = async (address) => {
    if (address.origin !== view.origin) throw new Error("The script is not the page's own.");
    return (await view.fetch(address, { signal })).text();
  };
  try {
    const script = await read(new URL(url));
    const link = /^sourceMappingURL=(\S+)/.exec(script.slice(script.lastIndexOf("sourceMappingURL=")))?.[1];
    if (!link) return;
    const inline = link.startsWith("data:");
    const base = inline ? new URL(url) : new URL(link, url);
    const json = inline
      ? new TextDecoder().decode(Uint8Array.from(atob(link.split(",")[1]), (byte) => byte.charCodeAt(0)))
      : await read(base);
    const found = lookUp(JSON.parse(json), line - 1, column - 1);
    if (!found) return;
    const source = new URL(found.source, base);
    return { file: projectPath(source.origin === base.origin ? source.pathname : source.href), line: found.line + 1 };
  } catch {
    return;
  }
}

/**
 * Lines and columns count from zero.
 * @param {any} map A source map, or an index of several.
 * @param {number} line
 * @param {number} column
 * @returns {{source: string, line: number} | undefined}
 */
function lookUp({ sections, mappings, sources, sourceRoot }, line, column) {
  if (sections) {
    const { map, offset } = sections.findLast(
      (/** @type {any} */ { offset }) => offset.line < line || (offset.line === line && offset.column <= column),
    );
    return lookUp(map, line - offset.line, column - (offset.line === line ? offset.column : 0));
  }
  const [, index, original] = decode(mappings)[line]?.findLast(([start]) => start <= column) ?? [];
  if (index === undefined || original === undefined || !sources[index]) return;
  return { source: (sourceRoot ? sourceRoot.replace(/\/?$/, "/") : "") + sources[index], line: original };
}

/**
 * Takes a bundler's prefix off a source. What is served from the root is named from the project's folder.
 * @param {string} source
 */
const projectPath = (source) =>
  decodeURI(source).replace(
    /^(file:\/\/|\/@fs(?=\/)|webpack:\/\/[^/]*\/(\.\/)?|turbopack:\/\/\/\[project\]\/|\/)|\?.*$/g,
    "",
  );
