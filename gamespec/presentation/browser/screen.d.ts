// What Python sends to the table. A key that would be empty, false or null is left out.

/** A name or a value, in the players' words. */
export interface Tag {
  text: string;
  colour?: string;
  sign?: string;
}

/** How a piece looks to this seat. */
export interface Look {
  kind: string;
  shape: "card" | "die" | "token";
  name: string;
  /** All that can be read on it, for a screen reader. */
  spoken: string;
  /** All its fields are known, so any piece of its pile that looks the same is as good as this one. */
  isKnown?: boolean;
  /** It shows its back, with these words on it. */
  isBack?: boolean;
  clues?: Tag[];
  /** The seat knows its face, though it lies face down. */
  isPeeked?: boolean;
  /** There is more on it than a small card can show. */
  isPrinted?: boolean;
  colour?: string;
  title?: string;
  corner?: string[];
  /** What stands large in the middle, if there is no picture. */
  emblem?: string;
  pips?: number;
  picture?: string;
  figures?: string[];
  text?: string[];
  counters?: string[];
  owner?: Tag;
}

interface Copy {
  key: string;
  name: Tag;
  under?: Tag[];
  /** What a move can call it by, as in `take table`. */
  point?: string;
}

export interface Pile extends Copy {
  layout: "stack" | "fan" | "spread";
  /** Unless the seat cannot tell it. */
  count?: number;
  /** Keys of the looks, from the bottom. Of a long pile and of some stacks, only the top ones. */
  pieces: string[];
  /** The look of a back, for a pile that shows none of its pieces. */
  cover?: string;
  isHand?: boolean;
  /** It needs no caption. */
  isObvious?: boolean;
}

/** Pieces that were seen in a pile during the last move, and are gone. */
export interface Glimpse {
  key: string;
  /** Of the zone, and of what it is `per`. */
  names: Tag[];
  pieces: string[];
}

export interface Value extends Copy {
  items: Tag[];
  isEmpty?: boolean;
  isFlag?: boolean;
  /** If it is a die. */
  pips?: number;
}

export type Holding = Pile | Value;

export interface Place {
  point: string;
  name: Tag;
  holdings: Holding[];
  markers?: Tag[];
  /** Whom a player plays with. */
  note?: string;
  /** On a map: its layer, how far across that it stands (0 to 1), and the places that it is joined to. */
  at?: [number, number];
  routes?: number[];
  /** On a track: how many steps there are, and who stands on which. */
  steps?: number;
  pawns?: [Tag, number][];
}

export interface Seat extends Place {
  score?: string;
  isAwaited?: boolean;
  hasWon?: boolean;
}

/** A disc is a player's, a peg has a colour, a tile has letters, and a pawn moves about. */
export interface Mark extends Tag {
  shape: "disc" | "peg" | "tile" | "number" | "pawn";
}

export interface Board {
  /** A cell's point is this, a colon and its index. */
  key: string;
  name: string;
  owner?: Tag;
  columns: number;
  rows: number;
  isHex?: boolean;
  /** Whose they are, by "north", "east", "south" and "west". */
  sides?: Record<string, Tag>;
  /** By index, from a1 along the rows. Empty ones are left out. */
  cells: Record<string, (Mark | Pile)[]>;
  legend?: Mark[];
}

export interface Area {
  shape: "rows" | "lines" | "ring" | "map" | "sheet" | "supply" | "track" | "boards";
  name: string;
  places?: Place[];
  boards?: Board[];
}

/** One value of an argument. No other of that argument has the same text. */
export interface Option extends Tag {
  /** What stands for it on the table. */
  points?: string[];
}

export interface Parameter {
  name: string;
  options: Option[];
  isNumber?: boolean;
  isSecret?: boolean;
  /** It gets buttons even if it can be pointed at. */
  isListed?: boolean;
  /** The pile that this number parts, counted from the top. */
  parts?: string;
}

/** A move of the spec, or one step of a move that takes a subset. */
export interface Action {
  id: string;
  verb: string;
  doc?: string;
  step: "whole" | "begin" | "add" | "finish";
  /** Steps that come first, and that nobody needs to be asked about. */
  before?: number[];
  /** How many items the subset may have, if the rules say. */
  most?: number;
  /** The pile that stands for a move with no arguments. */
  point?: string;
  parameters: Parameter[];
  /** Each is its step, and then an option for each parameter. */
  moves: number[][];
}

export interface Choice {
  /** The draft that these actions go on from. */
  steps: number[];
  actions: Action[];
  /** Why the seat is asked. */
  reason?: string;
  /** Why these cannot be picked. */
  refusals?: { why: string; points: string[] }[];
}

export interface Screen {
  lang: string;
  /** The viewer's own. */
  seat?: number;
  /** Who is awaited, or who has won. */
  status: string;
  isOver?: boolean;
  seats: Seat[];
  scoreName?: string;
  areas: Area[];
  middle: Holding[];
  glimpses?: Glimpse[];
  looks: Record<string, Look>;
  /** For each colour: itself, what is written on it, its ink, its tint and its sign. */
  swatches: Record<string, string[]>;
  words: Record<string, string>;
  choice?: Choice;
}
