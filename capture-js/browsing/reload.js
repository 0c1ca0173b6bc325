/**
 * Reloads when the server says that the page is out of date. The browser keeps the scroll position.
 * @param {string} since When the page was served.
 */
export function reloadOnChange(since, pause = 500) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/__proofpin/changes?since=${since}`);
  socket.onclose = () => setTimeout(reloadOnChange, pause, since, Math.min(pause * 2, 8000));
  socket.onmessage = () => {
    socket.onclose = null;
    location.reload();
  };
}
