import { AnyMap, originalPositionFor } from "@jridgewell/trace-mapping";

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
    const found = originalPositionFor(new AnyMap(json, base.pathname), { line, column: column - 1 });
    return found.source ? { file: projectPath(found.source), line: found.line } : undefined;
  } catch {
    return;
  }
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
