window.heard = [];
for (const type of ["pointerdown", "mousedown", "touchstart", "click"]) {
  addEventListener(type, () => window.heard.push(type), true);
}
document.querySelector("#open").addEventListener("click", () => document.querySelector("#dialog").showModal());
const shadowed = Object.assign(document.createElement("button"), { id: "shadowed", textContent: "In a shadow" });
document.querySelector("#host").attachShadow({ mode: "open" }).append(shadowed);
