// Keeping the table in sight: its pieces are as large as the window has room for.

import { prefersStillness } from "./motion.js";

const SIZES = [1.5, 1.36, 1.24, 1.12, 1, 0.9, 0.8, 0.72];
const TALLEST_HEADER = 130; // pixels above the table that are taken to stay in sight
const LEAN = 12; // pixels by which the end of a fan may stick out
const ADDRESS_BAR = 150; // pixels by which a phone's window grows and shrinks as it is scrolled

/** In one match the pieces only ever shrink, so that the table does not breathe with every move. */
export class Sizing {
  #size = 0;
  #game = "";
  #room = [0, 0];

  /** @param {HTMLElement} root @param {() => void} onLayout */
  constructor(root, onLayout) {
    this.root = root;
    this.onLayout = onLayout;
    const onResize = () => (this.#hasOtherRoom() ? this.fit(this.#game) : onLayout());
    new ResizeObserver(() => requestAnimationFrame(onResize)).observe(root);
    addEventListener("resize", onResize);
  }

  #hasOtherRoom() {
    return this.root.clientWidth !== this.#room[0] || Math.abs(innerHeight - this.#room[1]) > ADDRESS_BAR;
  }

  /** @param {string} game Anything that differs between two games' tables. */
  fit(game) {
    const { root } = this;
    if (game !== this.#game || this.#hasOtherRoom()) this.#size = 0;
    const height = innerHeight - Math.min(Math.max(root.getBoundingClientRect().top + scrollY, 0), TALLEST_HEADER);
    const resize = () => root.style.setProperty("--fit", String(SIZES[this.#size]));
    const fans = [...root.querySelectorAll(".t-near .t-lapped")];
    const isCramped = () => root.offsetHeight > height || fans.some((fan) => fan.scrollWidth > fan.clientWidth + LEAN);
    root.classList.add("t-measured");
    for (resize(); isCramped() && this.#size < SIZES.length - 1; resize()) this.#size += 1;
    root.classList.remove("t-measured");
    this.#game = game;
    this.#room = [root.clientWidth, innerHeight];
    this.onLayout();
  }
}

/**
 * Scrolls if the player is looking at the table, and nothing that can be picked is in sight.
 * @param {HTMLElement} felt @param {HTMLElement} bar
 */
export function bringIntoSight(felt, bar) {
  const marked = [...felt.querySelectorAll(".t-live")];
  const end = Math.min(innerHeight, bar.getBoundingClientRect().top);
  const isInSight = (/** @type {Element} */ element) => {
    const { top, height } = element.getBoundingClientRect();
    return top + height / 2 > 0 && top + height / 2 < end;
  };
  if (!marked.length || marked.some(isInSight) || end < innerHeight / 2) return;
  marked[marked.length >> 1].scrollIntoView({ block: "center", behavior: prefersStillness() ? "instant" : "smooth" });
}
