// Lists what is wrong with the layout of a page. A test evaluates it with whether the screen is a touch screen.
(touch) => {
  const root = document.querySelector("body > dialog:modal") ?? document.querySelector(":modal") ?? document.body;
  const shows = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");
  const shown = [...root.querySelectorAll("*")].filter(shows);
  const name = (element) =>
    `${element.tagName}.${element.getAttribute("class")} “${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}”`;
  const ancestors = (element) =>
    element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];
  const scrolls = (element) =>
    element.scrollHeight > element.clientHeight + 1 &&
    (element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflowY));
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";

  const problems =
    document.documentElement.scrollWidth > visualViewport.width * visualViewport.scale + 1
      ? ["the page overflows sideways"]
      : [];
  for (const element of shown) {
    const box = element.getBoundingClientRect();
    if (!box.width || element.closest(".layers")) continue;
    if ((box.left < -1 || box.right > innerWidth + 1) && !ancestors(element).some(clips))
      problems.push(`off the screen: ${name(element)}`);
    const holdsControls = element.matches(".button, .tool, .tab, .tabs, .bar, .actions, .feed, .tab-panel > *, footer");
    if (
      holdsControls &&
      !element.querySelector(".menu[open], .tool > .count") &&
      element.scrollWidth > element.clientWidth + 1
    )
      problems.push(`too narrow for its contents: ${name(element)}`);
    if (!touch) continue;
    if (scrolls(element) && ancestors(element).some(scrolls))
      problems.push(`scrolls inside another scroller: ${name(element)}`);
    if (
      element.matches("button, summary, input, select, textarea, a[href], [role=option]") &&
      !element.matches("p a, .skip")
    ) {
      const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
      if (Math.min(width, height) < 43.5)
        problems.push(`only ${Math.round(width)} × ${Math.round(height)}: ${name(element)}`);
    }
  }
  return [...new Set(problems)];
};
