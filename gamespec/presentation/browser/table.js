// The table: it draws a screen, marks what can be picked, and turns taps and keys into moves.

/** @import { Spot } from "./canvas.js" */
/** @import { Draft, Input } from "./draft.js" */
/** @import { Choice, Screen } from "./screen.js" */
import { drawFelt } from "./areas.js";
import { Canvas, make, set } from "./canvas.js";
import { Closeups } from "./closeups.js";
import { drawControls } from "./controls.js";
import { withdrawCuts } from "./cutting.js";
import { follow, isReady, nextPoints, openParameter, pointsIn, stepsOf, withInput } from "./draft.js";
import { animate, markNews, prefersStillness, snapshot } from "./motion.js";
import { Sizing, bringIntoSight } from "./sizing.js";

/**
 * @typedef {object} Hooks
 * @property {(path: string) => string} [pictureUrl] For a face's picture; "" if there is none.
 * @property {(steps: number[]) => void} [onDraft] Asks for the screen after these steps, which is to go to `show`.
 * @property {(steps: number[]) => void} [onPlay] A whole move. The table then waits for `show` or `refuse`.
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} element @param {Hooks} hooks */
export function mountTable(element, hooks = {}) {
  const table = new Table(element, hooks);
  return {
    show: (/** @type {Screen} */ screen) => table.show(screen),
    refuse: (/** @type {string} */ reason) => table.refuse(reason),
  };
}

class Table {
  #felt = set(make("div", "felt"), { role: "group" });
  #status = set(make("p", "status"), { role: "status", tabindex: -1 });
  #reason = make("p", "reason");
  #refusal = set(make("p", "refusal"), { role: "alert" });
  #controls = set(make("div", "controls"), { role: "group" });
  #bar = make(
    "div",
    "bar",
    make("div", "words", make("div", "said", this.#status, this.#reason), this.#refusal),
    this.#controls,
  );

  /** @type {Canvas | undefined} */ #canvas;
  /** @type {Map<string, Choice>} by their steps */ #choices = new Map();
  /** @type {Draft} */ #draft = follow([], this.#choices);
  /** @type {Map<string, string>} */ #slid = new Map();
  /** @type {Set<Spot>} */ #buttons = new Set();
  /** @type {Set<Spot>} */ #refused = new Set();
  #sizing;
  #closeups;
  #asked = "";
  #isPlaying = false;
  #isUntouched = false; // the choice, since it was offered

  /** @param {HTMLElement} element @param {Hooks} hooks */
  constructor(element, hooks) {
    this.root = make("div", "table", this.#felt, this.#bar);
    this.hooks = hooks;
    this.#closeups = new Closeups(this.root);
    this.#bar.append(this.#closeups.preview);
    this.#sizing = new Sizing(this.root, () => this.#canvas?.afterLayout.forEach((finish) => finish()));
    element.replaceChildren(this.root);
    this.#felt.addEventListener("click", (event) => this.#onClick(event));
    this.#felt.addEventListener("pointerover", (event) =>
      this.#magnify(event.pointerType === "mouse" ? event.target : null),
    );
    this.#felt.addEventListener("pointerleave", () => this.#magnify(null));
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
    this.#reason.addEventListener("click", () => this.#bar.classList.toggle("t-whole"));
  }

  /** @param {Screen} screen */
  show(screen) {
    const { choice } = screen;
    if (choice?.steps.length) {
      if (choice.steps.join() !== this.#asked) return;
      this.#choices.set(this.#asked, choice);
      return this.#keepingFocus(() => this.#update(this.#draft.inputs));
    }
    const isSameChoice = !this.#isPlaying && JSON.stringify(choice) === JSON.stringify(this.#choices.get(""));
    if (!isSameChoice) {
      this.#isUntouched = true;
      this.#slid.clear();
      this.#refusal.textContent = "";
    }
    this.#choices = new Map(choice ? [["", choice]] : []);
    this.#asked = "";
    this.#isPlaying = false;
    this.#keepingFocus(() => this.#draw(screen, isSameChoice ? this.#draft.inputs : []));
    if (choice && !isSameChoice) bringIntoSight(this.#felt, this.#bar);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#isPlaying = false;
    this.#asked = "";
    this.#keepingFocus(() => this.#update([]));
    this.#explain(reason);
  }

  /** What stands in backticks is quoted from the rules. @param {string} reason */
  #explain(reason) {
    this.#refusal.replaceChildren(
      ...reason.split(/`([^`]+)`/).map((part, at) => (at % 2 ? make("code", "", part) : part)),
    );
  }

  /** @param {Screen} screen @param {Input[]} inputs */
  #draw(screen, inputs) {
    const before = this.#canvas && !prefersStillness() && snapshot(this.#canvas);
    const pictureUrl = this.hooks.pictureUrl ?? (() => "");
    /** @type {Canvas} */
    const canvas = new Canvas(screen, pictureUrl, (title, piles) => this.#closeups.lookAt(canvas, title, piles));
    const scrolls = [...this.#felt.querySelectorAll(".t-area")].map((area) => area.scrollLeft);
    this.#felt.replaceChildren(...drawFelt(canvas));
    if (this.#canvas) markNews(this.#canvas, canvas);
    this.#canvas = canvas;
    this.#felt.querySelectorAll(".t-area").forEach((area, at) => scrolls[at] && area.scrollTo(scrolls[at], 0));
    this.#magnify(null);
    set(this.root, {
      lang: screen.lang,
      "data-state": screen.isOver ? "over" : screen.choice ? "choosing" : "waiting",
    });
    set(this.#felt, { "aria-label": screen.words.table });
    set(this.#controls, { "aria-label": screen.words.moves });
    if (this.#status.textContent !== screen.status) this.#status.textContent = screen.status;
    this.#update(inputs);
    this.#sizing.fit(
      [screen.seats.length, ...screen.middle.map(({ key }) => key), ...screen.areas.map(({ name }) => name)].join(),
    );
    this.#closeups.showGlimpses(canvas, this.#felt.querySelector(".t-centre"));
    if (before) animate(before, snapshot(canvas), this.#felt);
  }

  /** @param {Input[]} inputs */
  #update(inputs) {
    const canvas = this.#canvas;
    if (!canvas) return;
    const draft = (this.#draft = follow(inputs, this.#choices));
    const isAsking = draft.steps.length > 0 && !draft.choice;
    set(this.root, { "aria-busy": isAsking || this.#isPlaying });
    const picked = new Set(draft.inputs.map((input) => input.id));
    if (isAsking) {
      // The marks and the controls stay as they were, so that quick taps count and nothing flickers.
      for (const spot of canvas.spots) spot.frame.classList.toggle("t-picked", picked.has(spot.id));
      if (this.#asked !== draft.steps.join()) {
        this.#asked = draft.steps.join();
        this.hooks.onDraft?.(draft.steps);
      }
      return;
    }
    this.#mark(canvas.spots, picked);
    withdrawCuts(canvas);
    const pointable = new Set(canvas.spots.filter((spot) => !picked.has(spot.id)).map((spot) => spot.point));
    const [enter, cancel] = [(/** @type {Input} */ input) => this.#enter(input), () => this.#cancel()];
    this.#controls.replaceChildren(...drawControls({ canvas, draft, pointable, slid: this.#slid, enter, cancel }));
    const isAboutOne = draft.ways.length === 1 || draft.steps.length > 0;
    this.#reason.textContent =
      (isAboutOne && draft.inputs.length > 0 && draft.ways[0]?.action.doc) || draft.choice?.reason || "";
    this.#closeups.showPreview(
      canvas,
      canvas.spots.find((spot) => spot.id === draft.fresh.findLast((input) => input.id)?.id),
    );
  }

  /**
   * What could take the place of a pick stays a button, without the glow. What is refused is a button that the arrow
   * keys reach and that tells why.
   * @param {Spot[]} spots @param {Set<unknown>} picked
   */
  #mark(spots, picked) {
    const { choice, ways } = this.#draft;
    const [next, instead] = [nextPoints(ways), choice ? pointsIn(choice) : new Set()];
    const stops = new Set();
    this.#buttons = new Set(spots.filter((spot) => instead.has(spot.point) || picked.has(spot.id)));
    this.#refused = new Set(spots.filter((spot) => !this.#buttons.has(spot) && this.#canvas?.refused.has(spot.point)));
    for (const spot of spots) {
      const [isButton, isRefused, isPicked] = [this.#buttons.has(spot), this.#refused.has(spot), picked.has(spot.id)];
      const role = isButton || isRefused ? "button" : spot.isImage ? "img" : undefined;
      const tabindex = role !== "button" ? undefined : isRefused || stops.has(spot.group) ? -1 : 0;
      if (isButton) stops.add(spot.group);
      set(spot.element, {
        role,
        tabindex,
        "aria-label": role === "img" ? spot.label : undefined,
        "aria-pressed": isButton ? isPicked : undefined,
        "aria-disabled": isRefused || undefined,
        "data-id": role && spot.id,
      });
      spot.element.querySelector(":scope > .t-unseen")?.remove();
      if (role === "button" && spot.label) spot.element.append(make("span", "unseen", spot.label));
      spot.frame.classList.toggle("t-live", next.has(spot.point) && !isPicked);
      spot.frame.classList.toggle("t-picked", isPicked);
      spot.frame.classList.toggle("t-refused", isRefused);
    }
  }

  /** @param {EventTarget | null} target */
  #magnify(target) {
    this.#closeups.magnify(this.#canvas, target);
  }

  /** The second half of a double click does not answer the next question. @param {MouseEvent} event */
  #onClick({ target, detail }) {
    const canvas = this.#canvas;
    if (detail > 1 && this.#isUntouched) return;
    this.#isUntouched = false;
    if (!canvas || !(target instanceof Element) || target.closest("button, .t-parting")) return;
    const [inner, outer] = canvas.spots
      .filter((spot) => spot.frame.contains(target))
      .sort((one, other) => (one.frame.contains(other.frame) ? 1 : -1));
    const button = [inner, !inner?.look?.isPrinted && outer].find((spot) => spot && this.#buttons.has(spot));
    if (button) return this.#tap(button);
    const refused = [inner, outer].find((spot) => this.#refused.has(spot));
    if (refused) return this.#tellWhyNot(refused);
    const look = target.closest(".t-pile")?.querySelector(".t-look");
    if (look instanceof HTMLElement) look.click();
  }

  /** @param {Spot} spot */
  #tellWhyNot(spot) {
    const refusal = this.#draft.choice?.refusals?.find(({ points }) => points.includes(spot.point));
    if (!refusal || !this.#canvas || this.#isPlaying) return;
    this.#explain(refusal.why);
    this.#closeups.showPreview(this.#canvas, spot);
  }

  /** A second tap takes a pick back, unless the move was only waiting for its card to be read. @param {Spot} spot */
  #tap(spot) {
    if (this.#isPlaying) return;
    const { inputs, fresh, ways } = this.#draft;
    const earlier = inputs.find((input) => input.id === spot.id);
    if (!earlier) return this.#enter({ point: spot.point, id: spot.id }, spot.look?.isPrinted);
    if (spot.look?.isPrinted && earlier === fresh.at(-1) && ways.length === 1 && openParameter(ways[0]) < 0) {
      return this.#enter({ action: ways[0].action.id });
    }
    this.#keepingFocus(() => this.#update(inputs.filter((input) => input !== earlier)));
  }

  /**
   * The move is played as soon as it is ready, unless a card has a text to read first.
   * @param {Input} input @param {boolean} mustBeRead
   */
  #enter(input, mustBeRead = false) {
    if (this.#isPlaying || (!this.#draft.choice && input.point === undefined)) return;
    const draft = withInput(this.#draft, input, this.#choices);
    this.#isPlaying = isReady(draft, input) && !mustBeRead;
    this.#refusal.textContent = "";
    if (!this.#isPlaying) {
      this.#keepingFocus(() => this.#update(draft.inputs));
      return bringIntoSight(this.#felt, this.#bar);
    }
    set(this.root, { "aria-busy": true });
    this.hooks.onPlay?.(stepsOf(draft, draft.ways[0]));
  }

  #cancel() {
    if (!this.#isPlaying) this.#keepingFocus(() => this.#update([]));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.#closeups.isOpen || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return this.#cancel();
    const reachable = [...this.#buttons, ...this.#refused];
    const spot = reachable.find(({ element }) => element === event.target);
    if (!spot || !(event.key in ARROWS || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (event.key in ARROWS) nearest(spot, reachable, ARROWS[event.key])?.element.focus();
    else if (this.#refused.has(spot)) this.#tellWhyNot(spot);
    else if (!event.repeat) this.#tap(spot);
  }

  /** If what had the focus is gone, it goes to the next thing to do. @param {() => void} change */
  #keepingFocus(change) {
    const focused = document.activeElement;
    const id =
      focused instanceof HTMLElement && this.root.contains(focused) && !this.#closeups.isOpen
        ? (focused.dataset.id ?? "")
        : null;
    const isByKeyboard = focused?.matches(":focus-visible");
    change();
    if (id === null) return;
    const all = [...this.root.querySelectorAll("[data-id]:is([tabindex], button, input)")].filter(
      (one) => one instanceof HTMLElement,
    );
    const live = [...this.#buttons].find((spot) => spot.frame.matches(".t-live"))?.element;
    const next = all.find((one) => one.dataset.id === id) ?? live ?? all.find((one) => this.#controls.contains(one));
    (next && isByKeyboard ? next : this.#status).focus({ preventScroll: !isByKeyboard });
  }
}

/**
 * In that direction, and rather straight ahead than aside.
 * @param {Spot} from @param {Spot[]} spots @param {number[]} direction
 */
function nearest(from, spots, [right, down]) {
  const start = from.frame.getBoundingClientRect();
  const ahead = spots.flatMap((spot) => {
    const box = spot.frame.getBoundingClientRect();
    const [x, y] = [box.x - start.x, box.y + box.height / 2 - start.y - start.height / 2];
    const [onward, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return onward > (down ? start.height / 3 : 1) ? [{ spot, cost: onward + 3 * aside }] : [];
  });
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.spot;
}
