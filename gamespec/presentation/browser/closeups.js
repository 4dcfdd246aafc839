// Pieces held up for a closer look: the one under the mouse, the one that is picked, a whole pile, and those that the
// last move has shown and taken away again.

/** @import { Canvas, Spot } from "./canvas.js" */
/** @import { Pile } from "./screen.js" */
import { adornment, make, makeButton, set } from "./canvas.js";
import { drawPiece, runsOf } from "./pieces.js";

const ZOOM_GAP = 8;
const GLIMPSE_TIME = 1700; // milliseconds, and some more for each piece
const GLIMPSE_TIME_A_PIECE = 130;

export class Closeups {
  preview = adornment("preview");
  #zoom = adornment("zoom");
  #glimpse = adornment("glimpse");
  #dialog = make("dialog", "dialog");
  #glimpsed = "";
  #timer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.append(this.#zoom, this.#glimpse, this.#dialog);
    root.addEventListener("pointerdown", () => this.#glimpse.replaceChildren());
    this.#dialog.addEventListener("click", (event) => event.target === this.#dialog && this.#dialog.close());
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /**
   * Only a card with a text needs it. It keeps to the side that the card is not on.
   * @param {Canvas} canvas @param {Spot | undefined} spot
   */
  showPreview(canvas, spot) {
    this.preview.replaceChildren(...(spot?.look?.isPrinted ? [drawPiece(canvas, spot.look)] : []));
    const [box, room] = [spot?.element.getBoundingClientRect(), this.root.getBoundingClientRect()];
    this.preview.classList.toggle("t-at-left", Boolean(box && box.left + box.right > room.left + room.right));
  }

  /** Beside the card. @param {Canvas | undefined} canvas @param {EventTarget | null} target */
  magnify(canvas, target) {
    const spot =
      target instanceof Node && canvas?.spots.find((one) => one.look?.isPrinted && one.element.contains(target));
    if (!canvas || !spot || !spot.look) return this.#zoom.replaceChildren();
    this.#zoom.replaceChildren(drawPiece(canvas, spot.look));
    const [box, room] = [spot.element.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const [width, height] = [this.#zoom.offsetWidth + ZOOM_GAP, this.#zoom.offsetHeight];
    const left = box.right + width < room.right ? box.right + ZOOM_GAP : Math.max(room.left, box.left - width);
    const top = Math.max(room.top, 0, Math.min(box.top - 60, Math.min(room.bottom, innerHeight) - height));
    set(this.#zoom, { "--x": `${left - room.left}px`, "--y": `${top - room.top}px` });
  }

  /**
   * All that is known of some piles, from the top down.
   * @param {Canvas} canvas @param {string} title @param {Pile[]} piles
   */
  lookAt(canvas, title, piles) {
    const keys = piles.flatMap((pile) => (pile.layout === "fan" ? pile.pieces : pile.pieces.toReversed()));
    const cards = runsOf(keys.map((key) => canvas.screen.looks[key])).map(([look, copies]) => {
      const card = make("div", "shown", drawPiece(canvas, look), copies > 1 && make("span", "count", `×${copies}`));
      return set(card, { role: "img", "aria-label": `${copies} × ${look.spoken}` });
    });
    const close = makeButton("button", () => this.#dialog.close(), canvas.words.close);
    const shelf = set(make("div", "shelf", ...cards), { tabindex: 0, role: "group", "aria-label": title });
    this.#dialog.replaceChildren(make("div", "head", make("b", "", title), close), shelf);
    set(this.#dialog, { "aria-label": title }).showModal();
  }

  /**
   * They stay through the next screens, since a bot may answer at once, and any touch of the table puts them away.
   * A screen reader has the narration instead.
   * @param {Canvas} canvas @param {Element | null} centre Of the table.
   */
  showGlimpses(canvas, centre) {
    const { glimpses = [], looks } = canvas.screen;
    const glimpsed = JSON.stringify(glimpses.map(({ key, pieces }) => [key, pieces.map((one) => looks[one].spoken)]));
    const isNew = glimpses.length > 0 && glimpsed !== this.#glimpsed;
    this.#glimpsed = glimpsed;
    if (!isNew || !centre) return;
    const groups = glimpses.map(({ names, pieces }) => {
      const shown = pieces.map((key) => make("span", "held", drawPiece(canvas, looks[key])));
      const caption = make("span", "caption", ...names.map((name) => canvas.tag(name)));
      return make("span", "group", make("span", "row", ...shown), caption);
    });
    const count = glimpses.flatMap(({ pieces }) => pieces).length;
    const [box, room] = [centre.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const middle = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    set(this.#glimpse, { "--y": `${middle - room.top}px`, "--pieces": count });
    this.#glimpse.replaceChildren(make("span", "tray", ...groups));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#glimpse.replaceChildren(), GLIMPSE_TIME + count * GLIMPSE_TIME_A_PIECE);
  }
}
