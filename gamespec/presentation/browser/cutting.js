// Cutting a pile that is spread out. A blade follows the mouse or a finger along it, and the cards part there.

/** @import { Canvas } from "./canvas.js" */
import { adornment, make } from "./canvas.js";

/**
 * A click cuts. A finger is less exact and hides the place, so it only moves the blade, and then taps its grip.
 * It gives the function that puts the blade under that many cards.
 * @param {HTMLElement} ribbon @param {(count: number) => void} onPoint @param {() => void} onCut
 * @returns {(count: number, label: string) => void}
 */
export function offerCut(ribbon, onPoint, onCut) {
  const slots = [...ribbon.children].reverse();
  const grip = make("span", "grip");
  const blade = adornment("blade", grip);
  let isMouse = false;
  ribbon.classList.add("t-parting");
  ribbon.onpointermove = ribbon.onpointerdown = (event) => {
    isMouse = event.pointerType === "mouse";
    if (event.target === grip) return;
    const [first, last] = [slots[0], slots[slots.length - 1]].map((slot) => slot.getBoundingClientRect());
    const [start, end] = [first.right, last.right - first.width];
    onPoint(1 + ((event.clientX - start) / Math.max(end - start, 1)) * (slots.length - 2));
  };
  ribbon.onclick = ({ target, detail }) => (isMouse ? detail < 2 : target === grip) && onCut();
  return (count, label) => {
    slots.forEach((slot, at) => {
      slot.classList.toggle("t-lifted", at < count);
      slot.classList.toggle("t-parted", at === count && at > 0);
    });
    grip.textContent = label;
    const slot = slots[Math.max(0, Math.min(count, slots.length - 1))];
    if (blade.parentElement !== slot) slot.append(blade);
  };
}

/** @param {Canvas} canvas */
export function withdrawCuts(canvas) {
  for (const { element } of canvas.piles.values()) {
    if (!element.matches(".t-parting")) continue;
    element.classList.remove("t-parting");
    element.onpointermove = element.onpointerdown = element.onclick = null;
    element.querySelector(".t-blade")?.remove();
    for (const slot of element.children) slot.classList.remove("t-lifted", "t-parted");
  }
}
