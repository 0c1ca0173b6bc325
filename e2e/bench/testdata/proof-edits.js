// Runs in a real page. It chooses targets by a seed, puts distractions beside them, and edits them as an agent would.
const plan = JSON.parse(document.currentScript.dataset.plan) ?? [];

const ownTexts = (element) => [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
const pathOf = (element) =>
  element === document.body
    ? "body"
    : `${pathOf(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;

/** Scrolls to an element, and returns a point at which a click picks it. */
function pointOn(element) {
  const y = element.getBoundingClientRect().top + scrollY;
  scrollTo({ top: Math.max(0, Math.floor(y / 400) * 400 - 150), behavior: "instant" });
  const [box] = element.getClientRects();
  if (!box) return;
  return [0.5, 0.04]
    .map((share) => ({ clientX: box.x + box.width * share, clientY: box.y + box.height * share }))
    .find(({ clientX, clientY }) => document.elementFromPoint(clientX, clientY) === element);
}

function choose({ seed, count }) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const candidates = [...document.body.querySelectorAll("*")].filter((element) => {
    const { width, height, top } = element.getBoundingClientRect();
    const drawn = element.checkVisibility({ opacityProperty: true }) && !element.ownerSVGElement;
    return drawn && width > 16 && height > 8 && height < 300 && top + scrollY < 4000 && ownTexts(element).length > 0;
  });
  const chosen = [];
  while (chosen.length < count && candidates.length) {
    const [element] = candidates.splice(Math.floor(random() * candidates.length), 1);
    if (!chosen.some((other) => other.contains(element) || element.contains(other)) && pointOn(element))
      chosen.push(element);
  }
  return chosen.map(pathOf);
}

function beside(target, tag, css) {
  const added = document.createElement(tag);
  added.style.cssText = `position:absolute;box-sizing:border-box;pointer-events:none;font:11px/14px monospace;${css}`;
  document.documentElement.append(added);
  const follow = () => {
    const box = target.getBoundingClientRect();
    const x = box.right + 90 < innerWidth ? box.right + 6 : box.left - 86;
    Object.assign(added.style, { left: `${x + scrollX}px`, top: `${box.top + scrollY}px` });
  };
  follow();
  setInterval(follow, 100);
  return added;
}

const DISTRACTIONS = {
  clock(target) {
    const clock = beside(target, "time", "");
    setInterval(() => {
      clock.textContent = new Date().toISOString().slice(11, 21);
    }, 100);
  },
  caret: (target) =>
    beside(target, "i", "width:2px;height:14px;background:#000").animate({ opacity: [1, 0] }, forever(530)),
  spinner: (target) =>
    beside(
      target,
      "i",
      "width:14px;height:14px;border:2px solid #36c;border-top-color:#0000;border-radius:50%",
    ).animate({ rotate: ["0deg", "360deg"] }, forever(700)),
};
const forever = (duration) => ({ duration, iterations: Number.POSITIVE_INFINITY });

const EDITS = {
  colour(target) {
    const [red, green, blue] = getComputedStyle(target)
      .color.match(/[\d.]+/g)
      .map(Number);
    target.style.setProperty("color", `rgb(${red}, ${green}, ${(blue + 16) % 256})`, "important");
  },
  padding: (target) =>
    target.style.setProperty("padding-left", `calc(${getComputedStyle(target).paddingLeft} + 1px)`, "important"),
  letter(target) {
    const [text] = ownTexts(target);
    text.data = text.data.replace(/\S(?=\s*$)/, (last) => (last === "x" ? "y" : "x"));
  },
  wording(target) {
    for (const text of ownTexts(target)) text.data = "Quite other words";
  },
  removal: (target) => target.remove(),
  move() {
    document.body.style.setProperty(
      "padding-top",
      `calc(${getComputedStyle(document.body).paddingTop} + 13.3px)`,
      "important",
    );
  },
};

const ready = new Promise((resolve) => addEventListener("load", resolve)).then(async () => {
  // Some pages build their tables after they have loaded.
  while (!plan.every(({ path }) => document.querySelector(path))) await new Promise((resolve) => setTimeout(resolve));
  const targets = plan.map(({ path }) => document.querySelector(path));
  plan.forEach(({ beside }, index) => void DISTRACTIONS[beside]?.(targets[index]));
  plan.forEach(({ edit }, index) => void EDITS[edit]?.(targets[index]));
  return targets;
});

window.trial = {
  choose: (options) => ready.then(() => document.fonts.ready).then(() => choose(options)),
  /** One edit can resize another's target, as in a table. */
  sizes: async () =>
    (await document.fonts.ready.then(() => ready)).map((target) => {
      const { width, height } = target.getBoundingClientRect();
      return [width, height];
    }),
  async aim(index) {
    const target = (await ready)[index];
    pointOn(target);
    await new Promise((resolve) => setTimeout(resolve, 50));
    await Promise.allSettled(
      document
        .getAnimations()
        .flatMap(({ effect, finished }) => (effect.getComputedTiming().endTime < 2000 ? finished : [])),
    );
    return pointOn(target);
  },
  async click(point) {
    while (!document.adoptedStyleSheets.length) await new Promise(requestAnimationFrame);
    for (const type of ["pointermove", "pointerdown", "pointerup"]) {
      document.body.dispatchEvent(new PointerEvent(type, { ...point, isPrimary: true, view: window, bubbles: true }));
    }
  },
};
