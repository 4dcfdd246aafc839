// The designer's diagram, with the present state lit. A click switches between the whole and the readable.

import { byId } from "./frame.js";

const READABLE = 0.75; // of its own size
const frame = byId("diagram");
let lit = "";

/** @param {string} svg */
export function showDiagram(svg) {
  frame.innerHTML = svg;
  frame.style.setProperty("--least-width", `${READABLE * (frame.querySelector("svg")?.viewBox.baseVal.width ?? 0)}px`);
  light(lit);
}

/** @param {string} key */
export function light(key) {
  lit = key;
  for (const box of frame.querySelectorAll("[data-key]")) {
    if (!box.classList.toggle("here", box.getAttribute("data-key") === key)) continue;
    const [inner, outer] = [box.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollBy(inner.x - outer.x + (inner.width - outer.width) / 2, inner.y - outer.y + (inner.height - outer.height) / 2);
  }
}

new ResizeObserver(() => light(lit)).observe(frame);
frame.addEventListener("click", () => {
  frame.classList.toggle("whole");
  light(lit);
});
