import { checkHidden } from "./hidden.js";
import { checkShown, Lookout } from "./shown.js";

/**
 * @param {import("../bridge/connect.js").Link} link
 * @returns {import("../bridge/connect.js").Handlers}
 */
export function start(link) {
  /** @type {Lookout | undefined} */
  let lookout;
  return {
    "proof:check": (request) => checkHidden(request, link.route, (report) => link.send("proof:check", report)),
    "proof:watch"(request) {
      lookout ??= new Lookout(link.route, (report) => link.send("proof:watch", report));
      lookout.watch(request);
    },
    "proof:now": async ({ check }) => link.send("proof:now", await checkShown(check, link.route())),
  };
}
