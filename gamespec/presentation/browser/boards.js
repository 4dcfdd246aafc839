// Boards of squares and of hexes.

/** @import { Canvas } from "./canvas.js" */
/** @import { Board, Mark, Pile } from "./screen.js" */
import { adornment, make, set } from "./canvas.js";
import { drawPieces } from "./pieces.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const HEX_ROW = Math.sqrt(3) / 2; // from one row of hexes to the next, in widths of a hex
const RIM = 0.7; // for the letters and numbers, in cells
const SIDE = 0.3; // more for a side that is somebody's, as in table.css

/** @param {Canvas} canvas @param {Mark} mark */
function drawMark(canvas, mark) {
  const sign = mark.shape === "number" ? mark.text : canvas.signOf(mark) || [...mark.text][0].toUpperCase();
  const element = set(adornment(`mark ${mark.shape}`, sign), { "--letters": [...sign].length });
  element.classList.toggle("t-signed", Boolean(mark.sign));
  return canvas.paint(element, mark.colour);
}

/**
 * Everything is placed in cells from the top left.
 * @param {Canvas} canvas @param {Board} board @param {boolean} isAmongOthers
 */
function drawBoard(canvas, board, isAmongOthers) {
  const { columns, rows, isHex } = board;
  const [lean, rise] = isHex ? [0.5, HEX_ROW] : [0, 1];
  const rim = Math.min(RIM, Math.max(columns, rows) / 14) + (board.sides ? SIDE : 0);
  const grid = make("div", `grid ${isHex ? "hexes" : "squares"}`);
  set(grid, {
    "--across": columns + lean * (rows - 1) + 2 * rim,
    "--down": rise * (rows - 1) + 1 + 2 * rim,
    "--rim": rim,
    "--columns": columns,
  });

  /** @param {HTMLElement} element @param {number} column @param {number} row */
  function place(element, column, row) {
    grid.append(set(element, { "--x": rim + column + lean * row, "--y": rim + rise * (rows - 1 - row) }));
  }

  for (const [side, owner] of Object.entries(board.sides ?? {})) {
    const edge = canvas.paint(make("div", `side ${side}`), owner.colour ?? "white");
    grid.append(set(edge, { "aria-hidden": true, title: owner.text }));
  }
  const beyond = 0.5 + (rim + (board.sides ? SIDE : 0)) / 2;
  for (let row = rows - 1; row >= 0; row--) {
    place(adornment("coordinate", String(row + 1)), -beyond, row);
    for (let column = 0; column < columns; column++) {
      place(drawCell(canvas, board, row * columns + column), column, row);
    }
  }
  for (let column = 0; column < columns; column++) {
    place(adornment("coordinate", LETTERS[column]), column, -(beyond + lean / 5) / rise);
    const point = `${board.key}:${LETTERS[column]}`;
    if (!canvas.offered.has(point) && !canvas.refused.has(point)) continue;
    const strip = set(make("div", "strip"), { "--rows": rows });
    canvas.spot(strip, point, LETTERS[column], { group: board.key });
    place(strip, column, rows - 1);
  }
  const heading = isAmongOthers && canvas.tag({ ...board.owner, text: board.name }, "heading");
  return set(make("div", "board", heading, grid), { role: "group", "aria-label": board.name });
}

/** With one legend for them all. @param {Canvas} canvas @param {Board[]} boards */
export function drawBoards(canvas, boards) {
  const marks = new Map(boards.flatMap((board) => board.legend ?? []).map((mark) => [mark.text, mark]));
  const legend = [...marks.values()].map((mark) => make("span", "tag", drawMark(canvas, mark), mark.text));
  const drawn = boards.map((board) => drawBoard(canvas, board, boards.length > 1));
  return legend.length ? [...drawn, adornment("legend", ...legend)] : drawn;
}

/** @param {Canvas} canvas @param {Board} board @param {number} index */
function drawCell(canvas, board, index) {
  const point = `${board.key}:${index}`;
  const name = `${LETTERS[index % board.columns]}${Math.floor(index / board.columns) + 1}`;
  const things = board.cells[index] ?? [];
  const piles = things.filter(/** @returns {one is Pile} */ (one) => "pieces" in one);
  const marks = things.filter(/** @returns {one is Mark} */ (one) => "shape" in one);
  const ground = make("div", "ground");
  for (const mark of marks) {
    const drawn = drawMark(canvas, mark);
    if (mark.shape === "pawn") canvas.pawns.set(`${board.key} ${mark.text}`, drawn);
    else canvas.facts.set(`${point} ${mark.text}`, drawn);
    ground.append(drawn);
  }
  const cell = make("div", `cell ${marks.length > 1 ? "crowded" : ""}`, ground);
  const label = marks.length ? `${name}: ${marks.map((mark) => mark.text).join(", ")}` : name;
  canvas.spot(ground, point, label, { frame: cell, group: board.key, isImage: things.length > 0 });
  cell.append(...piles.map((pile) => drawPieces(canvas, pile)));
  return cell;
}
