// Cards, dice and tokens, the piles that they lie in, and the values beside them.

/** @import { Canvas, DrawnPile } from "./canvas.js" */
/** @import { Holding, Look, Pile, Value } from "./screen.js" */
import { adornment, make, makeButton, set } from "./canvas.js";

/** On a square of nine. */
const PIPS = [[], [5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];
/** For a playing card of each number: how many signs stand down either side, and where those in the middle do. */
const SUIT_PIPS = /** @type {Record<string, [number, number[]]>} */ ({
  2: [0, [0, 1]],
  3: [0, [0, 0.5, 1]],
  4: [2, []],
  5: [2, [0.5]],
  6: [3, []],
  7: [3, [0.25]],
  8: [3, [0.25, 0.75]],
  9: [4, [0.5]],
  10: [4, [1 / 6, 5 / 6]],
});
const LONGEST_FAN = 15; // a longer one goes on in a second row
const LONGEST_UNGROUPED = 4; // in a longer pile, cards that look alike lie on one another

/**
 * So that the style sheet can choose a size at which no word has to break.
 * @param {string} classes @param {string} text
 */
function fitted(classes, text) {
  const letters = Math.max(...text.split(/\s+/).map((word) => [...word].length));
  return set(make("span", classes, text), { "--letters": letters });
}

/** @param {number} pips */
function drawPips(pips) {
  const at = (/** @type {number} */ spot) => ({ "--row": Math.ceil(spot / 3), "--column": ((spot - 1) % 3) + 1 });
  return PIPS[pips].map((spot) => set(make("i", "pip"), at(spot)));
}

/** The middle of a card that is a rank and a sign. @param {string} rank @param {string} sign */
function drawSuit(rank, sign) {
  if (!Object.hasOwn(SUIT_PIPS, rank)) return make("span", "suit court", make("b", "", rank), make("i", "", sign));
  const [down, middle] = SUIT_PIPS[rank];
  const sides = Array.from({ length: 2 * down }, (_, at) => [at % 2, (at >> 1) / (down - 1)]);
  const spots = [...sides, ...middle.map((y) => [0.5, y])];
  return make(
    "span",
    "suit",
    ...spots.map(([x, y]) => set(make("i", y > 0.5 ? "turned" : "", sign), { "--x": x, "--y": y })),
  );
}

/** It says nothing to a screen reader: whatever holds it does. @param {Canvas} canvas @param {Look} look */
export function drawPiece(canvas, look) {
  const piece = canvas.paint(adornment(`piece ${look.shape}`), look.colour);
  piece.classList.toggle("t-coloured", Boolean(look.colour));
  if (look.isBack) {
    piece.classList.add("t-back");
    piece.append(...(look.clues ?? []).map((clue) => fitted("clue", clue.text)));
  } else if (look.pips) {
    piece.classList.add("t-pipped");
    piece.append(...drawPips(look.pips));
  } else if (look.shape === "card") {
    drawFace(canvas, look, piece);
  } else {
    piece.append(fitted("emblem", look.emblem ?? look.name));
    if (look.title && look.emblem && look.corner && look.corner[0] !== look.emblem) {
      piece.append(make("span", "count", look.corner.join(" ")));
    }
  }
  return piece;
}

/** @param {Canvas} canvas @param {Look} look @param {HTMLElement} card */
function drawFace(canvas, look, card) {
  const address = look.picture && canvas.pictureUrl(look.picture);
  const emblem = look.emblem && fitted("emblem", look.emblem);
  const picture = address && set(make("img", "picture"), { src: address, alt: "", draggable: false });
  if (picture) picture.addEventListener("error", () => picture.replaceWith(emblem || ""));
  const isEcho = look.corner?.length === 1 && look.corner[0] === look.emblem;
  card.classList.toggle("t-echoing", isEcho);
  const drawCorner = (classes = "") =>
    make("span", `corner ${classes}`, ...(look.corner ?? []).map((one) => make("b", "", one)));
  const corner = look.corner && !(isEcho && look.title) && drawCorner();
  const [rank, sign] = look.title || look.isPrinted ? [] : (look.corner ?? []);
  const suit = sign && sign === look.emblem ? [drawSuit(rank, sign), !look.owner && drawCorner("turned")] : [];
  const lines = [...(look.figures ?? []), ...(look.text ?? [])].map((line) => make("span", "", line));
  const counters = (look.counters ?? []).map((counter) => make("span", "counter", counter));
  card.classList.add(look.isPrinted ? "t-printed" : look.title ? "t-titled" : "t-indexed");
  card.classList.toggle("t-peeked", Boolean(look.isPeeked));

  const parts = [
    look.title && fitted("title", look.title),
    make(
      "span",
      "art",
      picture || emblem || (!look.isPrinted && fitted("initial", [...look.name][0])),
      corner,
      ...suit,
    ),
    lines.length > 0 && make("span", "text", ...lines),
    counters.length > 0 && make("span", "counters", ...counters),
    look.owner &&
      canvas.paint(
        make("span", "owner", make("i", "", canvas.signOf(look.owner)), make("span", "", look.owner.text)),
        look.owner.colour,
      ),
  ];
  for (const part of parts) if (part) card.append(part);
}

/** @param {Holding} holding */
const nameOf = (holding) => [holding.name, ...(holding.under ?? [])].map((tag) => tag.text).join(" ");

/** @param {Holding} holding @returns {holding is Pile} */
export const isPile = (holding) => "pieces" in holding;

/** @param {Canvas} canvas @param {Pile} pile @param {number} at */
function pointOf(canvas, pile, at) {
  return canvas.screen.looks[pile.pieces[at]].isKnown ? `${pile.key}=${pile.pieces[at]}` : `${pile.key}@${at}`;
}

/**
 * Just the pieces. A stack is fanned out while a move may pick from inside it.
 * @param {Canvas} canvas @param {Pile} pile
 */
export function drawPieces(canvas, pile) {
  const looks = pile.pieces.map((key) => canvas.screen.looks[key]);
  const points = pile.pieces.map((_, at) => pointOf(canvas, pile, at));
  const isOffered = points.some((point) => canvas.offered.has(point));
  const isBuried = points.some((point) => point !== points.at(-1) && canvas.offered.has(point));
  const layout = pile.layout === "stack" && isBuried ? "fan" : pile.layout;
  const element = make("div", `pieces ${layout} ${layout === "fan" ? spacingOf(looks, isOffered) : ""}`);
  element.classList.toggle(
    "t-with-text",
    looks.some((look) => look.isPrinted),
  );
  /** @type {DrawnPile} */
  const drawn = { pile, element, pieces: [] };
  canvas.piles.set(pile.key, drawn);

  /** @param {Look} look @param {number} at @param {number} copies */
  function lay(look, at, copies) {
    const piece = drawPiece(canvas, look);
    const slot = make("div", `slot for-${look.shape}`, piece, copies > 1 && adornment("count", `×${copies}`));
    const label = copies > 1 ? `${copies} × ${look.spoken}` : look.spoken;
    if (layout === "fan" && looks.length > 1) set(slot, { "--lean": ((2 * at) / (looks.length - 1) - 1).toFixed(3) });
    canvas.spot(slot, points[at] ?? "", label, { id: `${pile.key}#${at}`, group: pile.key, isImage: true, look });
    for (let copy = 0; copy < (layout === "stack" ? 1 : copies); copy++) drawn.pieces.push({ look, element: piece });
    element.append(slot);
  }

  if (pile.count === undefined) {
    const slot = make(
      "div",
      "slot uncounted",
      drawPiece(canvas, canvas.screen.looks[pile.cover ?? ""]),
      adornment("count", "?"),
    );
    element.append(set(slot, { role: "img", "aria-label": canvas.words.uncounted }));
  } else if (!pile.count) {
    element.append(set(make("div", "slot vacant"), { role: "img", "aria-label": canvas.words.empty }));
  } else if (layout === "stack") {
    lay(looks.at(-1) ?? canvas.screen.looks[pile.cover ?? ""], looks.length - 1, pile.count);
    set(element, { "--depth": Math.min(3, Math.ceil((pile.count - 1) / 6)) });
  } else {
    const isGrouping = element.matches(".t-loose") && !isOffered && looks.length > LONGEST_UNGROUPED;
    const isOwn = canvas.screen.seats[canvas.screen.seat ?? -1]?.holdings.includes(pile);
    const isStackable = (/** @type {Look} */ look) =>
      look.shape === "card" && (!pile.isHand || (look.isBack && !isOwn));
    let copies = 0;
    looks.forEach((look, at) => {
      copies += 1;
      if (isGrouping && isStackable(look) && looks[at + 1] === look) return;
      lay(look, at, copies);
      copies = 0;
    });
    if (element.matches(".t-lapped")) canvas.afterLayout.push(() => noteOverlap(drawn));
    if (!isOffered && looks.every((look) => look.isBack)) speakAsOne(canvas, drawn);
  }
  return element;
}

/**
 * Half a numeral reads as another one, so a card that is partly covered shows only its corner.
 * @param {DrawnPile} drawn
 */
function noteOverlap({ element, pieces }) {
  const room = element.firstElementChild?.clientWidth ?? 0;
  element.classList.toggle("t-overlapping", room < 0.85 * pieces[0].element.offsetWidth);
}

/** Cards may overlap as far as they can still be told apart. @param {Look[]} looks @param {boolean} isOffered */
function spacingOf(looks, isOffered) {
  const covered = looks.length > 1 ? looks.slice(0, -1) : looks;
  if (covered.some((look) => look.shape !== "card" || look.title)) return "loose";
  const long = looks.length > LONGEST_FAN ? "long" : "";
  if (looks.every((look) => look.isBack && look === looks[0]) && !isOffered) return "tight";
  return looks.some((look) => look.clues) && looks.length <= LONGEST_FAN ? "loose" : `lapped ${long}`;
}

/** Each look, with how many times it comes in a row. @param {Look[]} looks */
export function runsOf(looks) {
  /** @type {[Look, number][]} */
  const runs = [];
  for (const look of looks) {
    const last = runs.at(-1);
    if (last?.[0] === look) last[1] += 1;
    else runs.push([look, 1]);
  }
  return runs;
}

/** Nobody wants to hear "face down" a hundred times. @param {Canvas} canvas @param {DrawnPile} drawn */
function speakAsOne(canvas, { element, pieces }) {
  const runs = runsOf(pieces.map(({ look }) => look));
  set(element, { role: "img", "aria-label": runs.map(([look, count]) => `${count} × ${look.spoken}`).join("; ") });
  for (const spot of canvas.spots.slice(-pieces.length)) spot.isImage = false;
}

/**
 * A caption. If the piles hold more than the table has room to show, it is a button that shows it all.
 * @param {Canvas} canvas @param {string} text @param {Pile[]} piles @param {string} classes
 */
export function drawCaption(canvas, text, piles, classes = "caption") {
  const hides = (/** @type {Pile} */ pile) =>
    pile.pieces.some((key, at) => {
      const look = canvas.screen.looks[key];
      const isCovered = pile.layout !== "fan" && at < pile.pieces.length - 1;
      return look.isPrinted || look.figures || (isCovered && (!look.isBack || look.clues));
    });
  if (!piles.some(hides)) return make("span", classes, text);
  const button = makeButton(`${classes} look`, () => canvas.lookAt(text, piles), text);
  return set(button, { "aria-haspopup": "dialog", "data-id": `look ${piles[0].key}` });
}

/** @param {Canvas} canvas @param {Pile} pile @param {boolean} isAlone */
export function drawPile(canvas, pile, isAlone) {
  const name = nameOf(pile);
  const pieces = drawPieces(canvas, pile);
  const size = pile.count ?? 0;
  const isCounted = size > pile.pieces.length || pieces.matches(".t-spread, .t-tight, .t-long");
  const count = isCounted && size > 1 && !pieces.matches(".t-stack") ? ` · ${pile.count}` : "";
  const isPointed = pile.point && canvas.offered.has(pile.point);
  const caption = isPointed ? make("span", "caption", name + count) : drawCaption(canvas, name + count, [pile]);
  const isSilent = pile.isObvious && (isAlone || !pile.isHand) && !pile.under && !pieces.matches(".t-spread");
  if (isSilent) caption.classList.add("t-implied");
  if (isSilent && count) pieces.lastElementChild?.append(adornment("count", `×${pile.count}`));
  const element = make("div", `pile as-${pile.layout} ${pile.isHand ? "hand" : ""}`, pieces, caption);
  if (pile.point && isPointed) canvas.spot(caption, pile.point, "", { frame: element });
  return set(element, { role: "group", "aria-label": name, title: isSilent ? name : undefined, "--count": size });
}

/** @param {Canvas} canvas @param {Value} value */
export function drawItems(canvas, value) {
  const items = value.pips
    ? [
        set(make("span", "rolled", make("span", "piece die pipped", ...drawPips(value.pips))), {
          role: "img",
          "aria-label": value.pips,
        }),
      ]
    : value.items.map((item) => canvas.tag(item));
  const element = make("span", "items", ...(items.length ? items : ["–"]));
  canvas.facts.set(`${value.key} ${value.items.map((item) => item.text)}`, element);
  return element;
}

/** A flag that is set is just its name. @param {Canvas} canvas @param {Value} value */
export function drawValue(canvas, value) {
  const name = make("span", "name", value.name.sign && adornment("sign", value.name.sign), nameOf(value));
  if (!value.isFlag || value.isEmpty) return make("div", "value", name, " ", drawItems(canvas, value));
  canvas.facts.set(value.key, name);
  return make("div", "value flag", name);
}
