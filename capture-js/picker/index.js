// Turns the chrome's `mode` messages into picking sessions.
import { layer } from "../overlay/layer.js";
import { Session } from "./session.js";

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {import("../bridge/connect.js").Handlers}
 */
export function start(link) {
  /** @type {Session | undefined} */
  let session;
  const end = () => {
    session?.end();
    session = undefined;
  };
  const leave = () => {
    end();
    link.send("mode", { mode: null });
  };
  link.onRoute.add(() => {
    if (session && !session.picked && !session.isOn(link.route())) leave();
  });

  return {
    overlay({ hidden }) {
      layer.style.opacity = hidden ? "0" : "";
    },
    /** @param {{mode: import("../protocol.js").Mode | null, byKey?: boolean}} body */
    mode({ mode, byKey }) {
      if (!mode) return end();
      if (byKey) {
        // A stray shortcut must not replace what an open draft is about.
        if (session?.picked) return;
        if (session?.mode === mode) return leave();
        link.send("mode", { mode });
      } else if (session?.mode === mode && !session.picked) {
        return;
      }
      session ??= new Session(link, leave);
      session.use(mode);
      for (const event of link.missed.splice(0)) session?.handle(event);
    },
  };
}
