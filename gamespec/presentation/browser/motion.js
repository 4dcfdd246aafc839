// Pieces are seen to move. They have no ids, which would give away where a hidden card has gone. So one screen is
// compared with the next, as an onlooker would: what has left one pile is taken to be what has arrived in another.

/** @import { Canvas } from "./canvas.js" */
/** @import { Look } from "./screen.js" */

/** @typedef {{ pile: string, look: Look, element: HTMLElement, box: DOMRect }} Sighting */
/** @typedef {{ canvas: Canvas, pieces: Map<string, Sighting[]>, pawns: Map<string, DOMRect> }} Snapshot */

const FLIGHT = { duration: 420, easing: "cubic-bezier(0.3, 0, 0.2, 1)", fill: /** @type {const} */ ("backwards") };
const LONGEST_DEAL = 320; // milliseconds from the first piece that sets off to the last
const ROUND_WIDTH = 0.72; // of a die or a token, against a card, as in table.css
const MOST_FROM_A_STACK = 60;
const MOST_NEW_MARKS = 12; // more than that were not made by one move

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Canvas} canvas @returns {Snapshot} */
export function snapshot(canvas) {
  const pieces = [...canvas.piles].map(([pile, drawn]) => {
    const seen = drawn.pieces.map((piece) => ({ pile, ...piece, box: piece.element.getBoundingClientRect() }));
    return /** @type {const} */ ([pile, seen]);
  });
  const pawns = [...canvas.pawns].map(([key, pawn]) => /** @type {const} */ ([key, pawn.getBoundingClientRect()]));
  return { canvas, pieces: new Map(pieces), pawns: new Map(pawns) };
}

/** @param {Snapshot} before @param {Snapshot} after @param {HTMLElement} felt */
export function animate(before, after, felt) {
  const { stayed, left, arrived } = compare(before, after);
  const flights = [
    ...pairOff(left, arrived, (one, other) => one.look.name === other.look.name && !one.look.isBack),
    ...pairOff(left, arrived, (one, other) => one.look.shape === "die" && one.pile === other.pile),
    ...pairOff(
      left,
      arrived,
      (one, other) => one.look.kind === other.look.kind && one.pile !== other.pile && mayBe(one, other),
    ),
    ...pairOff(left, arrived, (one, other) => one.pile === other.pile && mayBe(one, other)),
  ];
  const placed = new Set(stayed.map(([, to]) => to.element));
  for (const [from, to] of new Map(stayed.map((pair) => [pair[1].element, pair])).values())
    slide(to.element, from.box, to.box);
  flights.forEach(([from, to], at) => {
    const delay = to.element.closest(".t-spread") ? 0 : at * Math.min(60, LONGEST_DEAL / flights.length);
    fly(from, to, placed.has(to.element) ? ghostOf(to, felt) : to.element, delay);
    placed.add(to.element);
  });
  for (const { element } of arrived)
    if (!placed.has(element)) element.animate({ opacity: [0, 1], scale: [1.25, 1] }, FLIGHT);
  for (const one of new Map(left.map((gone) => [gone.element, gone])).values()) {
    ghostOf(one, felt).animate({ opacity: [1, 0], scale: [1, 0.7] }, FLIGHT);
  }
  for (const [key, pawn] of after.canvas.pawns) {
    const [from, to] = [before.pawns.get(key), after.pawns.get(key)];
    if (from && to) slide(pawn, from, to);
  }
  for (const [key, fact] of after.canvas.facts) {
    if (!before.canvas.facts.has(key)) fact.animate({ scale: [1.6, 1], opacity: [0.3, 1] }, FLIGHT);
  }
}

/** The marks that the last move has put on a board stay ringed. @param {Canvas} before @param {Canvas} after */
export function markNews(before, after) {
  const marks = [...after.facts].filter(([, fact]) => fact.matches(".t-mark"));
  const news = marks.filter(([key]) => !before.facts.has(key));
  const ringed = news.length ? news : marks.filter(([key]) => before.facts.get(key)?.matches(".t-new"));
  if (ringed.length <= MOST_NEW_MARKS) for (const [, mark] of ringed) mark.classList.add("t-new");
}

/** @param {Sighting} one @param {Sighting} other */
const mayBe = (one, other) => Boolean(one.look.isBack || other.look.isBack) || one.look.title === other.look.title;

/** @param {Sighting} one @param {Sighting} other */
const looksAlike = (one, other) => one.look.spoken === other.look.spoken;

/** A stack shows only its top, so it goes by its count. @param {Snapshot} before @param {Snapshot} after */
function compare(before, after) {
  /** @type {{ stayed: Sighting[][], left: Sighting[], arrived: Sighting[] }} */
  const { stayed, left, arrived } = { stayed: [], left: [], arrived: [] };
  for (const key of new Set([...before.pieces.keys(), ...after.pieces.keys()])) {
    const [olds, news] = [before, after].map(({ pieces }) => [...(pieces.get(key) ?? [])]);
    const [old, now] = [before, after].map(({ canvas }) => canvas.piles.get(key));
    const gain = (now?.pile.count ?? 0) - (old?.pile.count ?? 0);
    if (gain && [old, now].some((drawn) => drawn?.element.matches(".t-stack"))) {
      const tops = (gain > 0 ? news : olds).slice(-1);
      const moved = Array.from({ length: Math.min(Math.abs(gain), MOST_FROM_A_STACK) }, () => tops).flat();
      (gain > 0 ? arrived : left).push(...moved);
      if (olds.length && news.length) stayed.push([olds[olds.length - 1], news[news.length - 1]]);
      continue;
    }
    stayed.push(...(now?.pile.layout === "spread" ? pairInOrder(olds, news) : pairOff(olds, news, looksAlike)));
    left.push(...olds);
    arrived.push(...news);
  }
  return { stayed, left, arrived };
}

/**
 * Takes the pairs that fit out of both lists, each with the nearest that there is.
 * @param {Sighting[]} olds @param {Sighting[]} news @param {(one: Sighting, other: Sighting) => boolean} fits
 */
function pairOff(olds, news, fits) {
  const pairs = [];
  for (const to of [...news]) {
    const distance = (/** @type {Sighting} */ { box }) => Math.hypot(box.x - to.box.x, box.y - to.box.y);
    const [from] = olds.filter((one) => fits(one, to)).sort((one, other) => distance(one) - distance(other));
    if (!from) continue;
    olds.splice(olds.indexOf(from), 1);
    news.splice(news.indexOf(to), 1);
    pairs.push([from, to]);
  }
  return pairs;
}

/**
 * A ribbon keeps its order, and gains or loses cards at the end that has moved further.
 * @param {Sighting[]} olds @param {Sighting[]} news
 */
function pairInOrder(olds, news) {
  const shift = (/** @type {number} */ end) => Math.abs((olds.at(end)?.box.x ?? 0) - (news.at(end)?.box.x ?? 0));
  const length = Math.min(olds.length, news.length);
  const isTopKept = shift(-1) < shift(0) - 1;
  const [from, to] = [olds, news].map((all) => all.splice(isTopKept ? all.length - length : 0, length));
  return to.map((one, at) => [from[at], one]);
}

/** @param {DOMRect} from @param {DOMRect} to */
function offsetOf(from, to) {
  return [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
}

/** @param {HTMLElement} element @param {DOMRect} from @param {DOMRect} to */
function slide(element, from, to) {
  const [x, y] = offsetOf(from, to);
  if (Math.hypot(x, y) > 1) element.animate({ translate: [`${x}px ${y}px`, "0 0"] }, FLIGHT);
}

/**
 * A die tumbles, and a card that shows another side turns over on its way.
 * @param {Sighting} from @param {Sighting} to @param {HTMLElement} element @param {number} delay
 */
function fly(from, to, element, delay) {
  const [x, y] = offsetOf(from.box, to.box);
  const turn =
    to.look.shape === "die"
      ? "z -270deg"
      : Boolean(from.look.isBack) === Boolean(to.look.isBack)
        ? "y 0deg"
        : "y 80deg";
  const scale = [from.box.width / (to.box.width || 1), 1];
  const layer = element.closest(".t-spread") ? {} : { zIndex: [20, 20] };
  const frames = { translate: [`${x}px ${y}px`, "0 0"], scale, rotate: [turn, `${turn[0]} 0deg`], ...layer };
  element.animate(frames, { ...FLIGHT, delay });
}

/** A copy that is there only while it moves. @param {Sighting} sighting @param {HTMLElement} felt */
function ghostOf({ element, box }, felt) {
  const ghost = /** @type {HTMLElement} */ (element.cloneNode(true));
  const origin = (ghost.classList.add("t-ghost"), felt.getBoundingClientRect());
  const width = element.matches(".t-card") ? box.width : box.width / ROUND_WIDTH;
  Object.assign(ghost.style, { left: `${box.x - origin.x}px`, top: `${box.y - origin.y}px` });
  ghost.style.setProperty("--w", `${width}px`);
  felt.append(ghost);
  queueMicrotask(() => Promise.allSettled(ghost.getAnimations().map((one) => one.finished)).then(() => ghost.remove()));
  return ghost;
}
