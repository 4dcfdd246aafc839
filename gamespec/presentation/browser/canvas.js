// What all the drawing shares: elements, colours, and a list of what has been drawn that can be pointed at or can move.
// Text only ever goes into text nodes, and styles are set as properties, which a strict content policy allows.

/** @import { Look, Pile, Screen, Tag } from "./screen.js" */
import { pointsIn } from "./draft.js";

/** @typedef {Node | string | false | 0 | null | undefined} Child */

/**
 * Something that a move may point at.
 * @typedef {object} Spot
 * @property {string} id The same on the next screen.
 * @property {string} point Pieces that are as good as each other share one.
 * @property {HTMLElement} element It becomes a button when it can be picked.
 * @property {HTMLElement} frame It lights up then, and a tap anywhere on it counts.
 * @property {string} group Of these, only one is a stop for the Tab key.
 * @property {boolean} isImage To a screen reader, while it is no button.
 * @property {string} label For a screen reader, unless the element has words of its own.
 * @property {Look} [look]
 */

/** @typedef {{ pile: Pile, element: HTMLElement, pieces: { look: Look, element: HTMLElement }[] }} DrawnPile */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} classes Each gets the prefix `t-`, which keeps them apart from those of the page.
 * @param {...Child} children
 */
export function make(name, classes, ...children) {
  const element = document.createElement(name);
  for (const one of classes.split(" ")) if (one) element.classList.add(`t-${one}`);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Record<string, string | number | boolean | undefined>} values A name like `--x` is a style.
 */
export function set(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) element.removeAttribute(name);
    else if (!name.startsWith("--")) element.setAttribute(name, String(value));
    else if (element instanceof HTMLElement) element.style.setProperty(name, String(value));
  }
  return element;
}

/**
 * @param {string} classes
 * @param {() => void} onPress
 * @param {...Child} children
 */
export function makeButton(classes, onPress, ...children) {
  const button = set(make("button", classes, ...children), { type: "button" });
  button.addEventListener("click", onPress);
  return button;
}

/** @param {string} classes @param {...Child} children */
export const adornment = (classes, ...children) => set(make("span", classes, ...children), { "aria-hidden": true });

/** One screen as it is being drawn. */
export class Canvas {
  /** @type {Spot[]} */ spots = [];
  /** @type {Map<string, DrawnPile>} */ piles = new Map();
  /** @type {Map<string, HTMLElement>} by what it is: it slides to wherever that is next */ pawns = new Map();
  /** @type {Map<string, HTMLElement>} by where and what it is: it draws the eye if it is new */ facts = new Map();
  /** @type {(() => void)[]} for what depends on where things have come to lie */ afterLayout = [];

  /**
   * @param {Screen} screen
   * @param {(path: string) => string} pictureUrl
   * @param {(title: string, piles: Pile[]) => void} lookAt
   */
  constructor(screen, pictureUrl, lookAt) {
    this.screen = screen;
    this.words = screen.words;
    this.pictureUrl = pictureUrl;
    this.lookAt = lookAt;
    this.offered = screen.choice ? pointsIn(screen.choice) : new Set();
    this.refused = new Set(screen.choice?.refusals?.flatMap(({ points }) => points));
  }

  /** @param {HTMLElement} element @param {string} point @param {string} label @param {Partial<Spot>} more */
  spot(element, point, label, more = {}) {
    this.spots.push({ id: point, point, element, frame: element, group: point, isImage: false, label, ...more });
  }

  /** @template {HTMLElement} Made @param {Made} element @param {string | undefined} colour */
  paint(element, colour) {
    const [band, onBand, ink, tint] = this.screen.swatches[colour ?? ""];
    return set(element, { "--band": band, "--on-band": onBand, "--band-ink": ink, "--tint": tint });
  }

  /** Its own sign, or else that of its colour. @param {Tag} tag */
  signOf(tag) {
    return tag.sign ?? this.screen.swatches[tag.colour ?? ""][4];
  }

  /** A dot in its colour, or its sign. @param {Tag} tag */
  badge(tag) {
    if (tag.colour) return this.paint(adornment("badge", this.signOf(tag)), tag.colour);
    return tag.sign && adornment("sign", tag.sign);
  }

  /** @param {Tag} tag @param {string} classes */
  tag(tag, classes = "") {
    return make("span", `tag ${classes}`, this.badge(tag), make("span", "word", tag.text));
  }
}
