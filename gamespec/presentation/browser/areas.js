// The felt: the players' seats round the edge, and between them the places, boards and piles of the game.

/** @import { Canvas } from "./canvas.js" */
/** @import { Area, Holding, Place, Seat, Value } from "./screen.js" */
import { drawBoards } from "./boards.js";
import { adornment, make, set } from "./canvas.js";
import { drawCaption, drawItems, drawPile, drawValue, isPile } from "./pieces.js";

const SVG = "http://www.w3.org/2000/svg";
const LONGEST_COLUMN_NAME = 3;

/** The viewer sits nearest, and the others follow clockwise from the left. @param {Canvas} canvas */
export function drawFelt(canvas) {
  const { seats, seat, areas, middle } = canvas.screen;
  const others = seat === undefined ? seats : [...seats.slice(seat + 1), ...seats.slice(0, seat)];
  const shown = areas.filter((area) => area.boards || area.places?.length);
  const isBare = shown.every(hasOnlyValues) && !middle.some((one) => isPile(one) && one.layout === "spread");
  const far = others.length ? [drawOthers(canvas, others, isBare)] : [];
  const centre = make("div", `centre ${isBare ? "bare" : ""}`, ...shown.map((area) => drawArea(canvas, area)));
  if (middle.length) centre.append(make("div", "middle", ...drawHoldings(canvas, middle)));
  return [...far, centre, ...(seat === undefined ? [] : [drawSeat(canvas, seats[seat], true)])];
}

/** @param {Area} area */
const hasOnlyValues = (area) => area.shape === "rows" && !area.places?.some((place) => place.holdings.some(isPile));

/**
 * With a bare centre, the viewer's neighbours sit at the sides of a wide table.
 * @param {Canvas} canvas @param {Seat[]} others @param {boolean} isBare
 */
function drawOthers(canvas, others, isBare) {
  const seats = others.map((one) => drawSeat(canvas, one, false));
  const isRound = isBare && seats.length > 2;
  const parts = isRound ? [seats[0], make("div", "opposite", ...seats.slice(1, -1)), seats[seats.length - 1]] : seats;
  return set(make("div", `far ${isRound ? "round" : ""}`, ...parts), {
    "--abreast": seats.length === 4 ? 2 : Math.min(seats.length, 3),
  });
}

/** The piles, and then the values. @param {Canvas} canvas @param {Holding[]} holdings */
function drawHoldings(canvas, holdings) {
  const piles = holdings.filter(isPile);
  const spread = piles
    .filter((pile) => pile.layout === "spread")
    .map((pile) => drawPile(canvas, pile, piles.length === 1));
  const rest = piles
    .filter((pile) => pile.layout !== "spread")
    .map((pile) => drawPile(canvas, pile, piles.length === 1));
  const values = holdings.flatMap((one) => (isPile(one) ? [] : [drawValue(canvas, one)]));
  /** @type {[string, HTMLElement[]][]} */
  const groups = [
    ["ribbons", spread],
    ["piles", rest],
    ["values", values],
  ];
  return groups.filter(([, parts]) => parts.length).map(([classes, parts]) => make("div", classes, ...parts));
}

/** At a place, what is not there goes without saying. A count of 0 does not. @param {Holding} one */
const isWorthShowing = (one) =>
  isPile(one) ? one.count !== 0 : !one.isEmpty || (!one.isFlag && !one.under && one.items.length > 0);

/** @param {Canvas} canvas @param {Place} place */
function drawMarkers(canvas, place) {
  return (place.markers ?? []).map((marker) => {
    const pawn = canvas.tag(marker, "marker");
    canvas.pawns.set(`${place.point.split(":")[0]} ${marker.text}`, pawn);
    return pawn;
  });
}

/**
 * Its name is the button, since a place holds other things that may be buttons themselves.
 * @param {Canvas} canvas @param {Place} place @param {HTMLElement} frame
 */
function drawHandle(canvas, place, frame) {
  const handle = canvas.tag(place.name, "handle");
  canvas.spot(handle, place.point, "", { frame, group: place.point.split(":")[0] });
  return handle;
}

/** @param {Canvas} canvas @param {Seat} seat @param {boolean} isOwn */
function drawSeat(canvas, seat, isOwn) {
  const { words, screen } = canvas;
  const element = make(
    "div",
    `seat ${isOwn ? "near" : ""} ${seat.isAwaited ? "awaited" : ""} ${seat.hasWon ? "won" : ""}`,
  );
  const points = seat.score && make("b", "", seat.score);
  if (points) canvas.facts.set(`${seat.point} ${seat.score}`, points);
  const head = make(
    "div",
    "head",
    drawHandle(canvas, seat, element),
    (isOwn || seat.note) && make("span", "aside", isOwn && `${words.you} `, seat.note),
    ...drawMarkers(canvas, seat),
    points && make("span", "score", make("span", "name", screen.scoreName), " ", points),
  );
  const state = seat.hasWon ? words.winner : seat.isAwaited && words.awaited;
  const holdings = drawHoldings(canvas, seat.holdings.filter(isWorthShowing));
  element.append(head, ...(state ? [make("span", "state", state)] : []));
  if (holdings.length) element.append(make("div", "holdings", ...holdings));
  return set(element, { role: "group", "aria-label": seat.name.text });
}

/** @param {Canvas} canvas @param {Place} place */
function drawPlace(canvas, place) {
  const element = make("div", "place");
  const isOnlyPile = (/** @type {Holding} */ one) => isPile(one) && place.holdings.length === 1 && !place.at;
  const shown = place.holdings.filter((one) => isWorthShowing(one) || isOnlyPile(one));
  element.append(
    make(
      "div",
      "head",
      drawHandle(canvas, place, element),
      place.markers && make("span", "figures", ...drawMarkers(canvas, place)),
    ),
    make("div", "holdings", ...drawHoldings(canvas, shown)),
  );
  return set(element, { role: "group", "aria-label": place.name.text });
}

/** @param {Canvas} canvas @param {Area} area */
function drawArea(canvas, area) {
  const places = area.places ?? [];
  const element = set(make("div", `area ${area.shape}`), { role: "group", "aria-label": area.name });
  const piles = places.flatMap((place) => place.holdings.filter(isPile));
  switch (area.shape) {
    case "boards":
      element.append(...drawBoards(canvas, area.boards ?? []));
      return set(element, { "--boards": Math.min(area.boards?.length ?? 1, 2) });
    case "sheet":
      element.append(drawSheet(canvas, area.name, places));
      return set(element, { tabindex: 0 }); // it may scroll
    case "ring":
      element.append(...drawRing(canvas, area.name, places));
      return set(element, { "--rows": Math.ceil(places.length / 2) });
    case "map":
      element.append(drawMap(canvas, places));
      return set(element, { tabindex: 0 });
    case "track":
      element.append(...places.map((place) => drawTrack(canvas, place)));
      return element;
    default:
      element.append(make("div", "places", ...places.map((place) => drawPlace(canvas, place))));
      if (piles.length) element.append(drawCaption(canvas, area.name, piles));
      return element;
  }
}

/**
 * Clockwise: down the right side and up the left.
 * @param {Canvas} canvas @param {string} name @param {Place[]} places
 */
function drawRing(canvas, name, places) {
  const rows = Math.ceil(places.length / 2);
  const drawn = places.map((place, at) => {
    const row = at < rows ? at : places.length - 1 - at;
    const side = at >= rows ? "left" : places.length % 2 && row === rows - 1 ? "foot" : "right";
    const height = rows > 1 ? (2 * row) / (rows - 1) - 1 : 0;
    const element = drawPlace(canvas, place);
    element.classList.add(`t-${side}`);
    return set(element, { "--row": row + 1, "--inset": rows > 2 ? (height * height).toFixed(3) : 0.5 });
  });
  return [adornment("path", make("span", "hub", make("b", "", "↻"), make("span", "", name))), ...drawn];
}

/** Its layers run across a wide table and down a narrow one. @param {Canvas} canvas @param {Place[]} places */
function drawMap(canvas, places) {
  const spots = places.map((place) => place.at ?? [0, 0.5]);
  const layers = Math.max(...spots.map(([layer]) => layer)) + 1;
  const breadth = Math.max(...spots.map(([layer]) => spots.filter(([other]) => other === layer).length));
  const [picture, routes] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  set(picture, { "aria-hidden": true }).append(routes);
  const drawn = places.map((place, at) => {
    const element = drawPlace(canvas, place);
    const ends = (place.routes ?? []).map((end) => places[end].name.text);
    element.append(make("span", "unseen", `${canvas.words.routes} ${ends.join(", ")}`));
    const [layer, across] = spots[at];
    return set(element, { "--layer": layer + 1, "--half": Math.round(across * breadth * 2) });
  });
  canvas.afterLayout.push(() => {
    const curves = places.flatMap(({ routes = [] }, start) =>
      routes
        .filter((end) => end > start)
        .map((end) => {
          const isDetour =
            spots[start][0] === spots[end][0] && Math.abs(spots[start][1] - spots[end][1]) > 1.5 / breadth;
          return curveBetween(drawn[start], drawn[end], isDetour ? 0.6 : 0);
        }),
    );
    set(routes, { d: curves.join("") });
  });
  return set(make("div", "land", picture, ...drawn), { "--layers": layers, "--breadth": breadth });
}

/** @param {HTMLElement} start @param {HTMLElement} end @param {number} bend How far it swerves round what lies between. */
function curveBetween(start, end, bend) {
  const [[x1, y1], [x2, y2]] = [start, end].map((one) => [
    one.offsetLeft + one.offsetWidth / 2,
    one.offsetTop + one.offsetHeight / 2,
  ]);
  return `M${x1} ${y1}Q${(x1 + x2) / 2 + bend * (y2 - y1)} ${(y1 + y2) / 2 - bend * (x2 - x1)} ${x2} ${y2}`;
}

/** @param {Canvas} canvas @param {Place} place */
function drawTrack(canvas, place) {
  const element = set(make("div", "lane"), { role: "group", "aria-label": place.name.text });
  const pawns = place.pawns ?? [];
  const steps = Array.from({ length: place.steps ?? 1 }, () => make("span", "step"));
  for (const [tag, number] of pawns) {
    const pawn = canvas.paint(
      make("span", "badge climber", canvas.signOf(tag) || [...tag.text][0]),
      tag.colour ?? "white",
    );
    canvas.pawns.set(`${place.point} ${tag.text}`, pawn);
    steps[number - 1].append(set(pawn, { title: tag.text }));
  }
  const label =
    pawns.map(([tag, number]) => `${tag.text} ${number} / ${steps.length}`).join(", ") || `0 / ${steps.length}`;
  element.append(
    make("div", "head", drawHandle(canvas, place, element), ...drawMarkers(canvas, place)),
    set(make("div", "steps", ...steps), { role: "img", "aria-label": label }),
    ...drawHoldings(canvas, place.holdings.filter(isWorthShowing)),
  );
  return element;
}

/**
 * A row for each box, or a column for each if their names are short.
 * @param {Canvas} canvas @param {string} name @param {Place[]} places
 */
function drawSheet(canvas, name, places) {
  const first = places[0].holdings;
  const isOneThing = new Set(first.filter((one) => one.under).map((one) => one.name.text)).size === 1;
  const heads = first.map((one) => {
    const owners = (one.under ?? []).map((tag) => canvas.tag(tag));
    return make("th", "", !(isOneThing && one.under) && `${one.name.text} `, ...owners);
  });
  const isAcross = places.every((place) => place.name.text.length <= LONGEST_COLUMN_NAME);
  const lines = places.map((place) => {
    const [row, head] = [make("tr", ""), make("th", "")];
    head.append(drawHandle(canvas, place, isAcross ? head : row));
    const boxes = place.holdings.map((one) => {
      const value = /** @type {Value} */ (one);
      return make("td", "", !(value.isEmpty && (value.isFlag || !value.items.length)) && drawItems(canvas, value));
    });
    return { row, cells: [head, ...boxes] };
  });
  const top = { row: make("tr", ""), cells: [make("th", "", name), ...heads] };
  const all = [top, ...lines];
  const rows = isAcross
    ? top.cells.map((_, at) => make("tr", "", ...all.map(({ cells }) => cells[at])))
    : all.map(({ row, cells }) => (row.append(...cells), row));
  rows.forEach((row, at) => row.querySelectorAll("th").forEach((head) => set(head, { scope: at ? "row" : "col" })));
  return make("table", "", make("thead", "", rows[0]), make("tbody", "", ...rows.slice(1)));
}
