// What a table's page and the server say to each other. updates.py makes the one, and messages.py obeys the other.

import type { Screen } from "../../../presentation/browser/screen.js";

/** Only what has changed. The first one after a greeting has everything. */
export interface Update {
  /** For a guest who has yet to join. */
  token?: string;
  /** Why this page will never be served. */
  farewell?: string;
  /** The page is of another release, and must load again. */
  isOutdated?: boolean;
  isSentAway?: boolean;
  isHost?: boolean;
  isSeated?: boolean;
  /** Goes with a move, so that a late or a repeated one is refused. */
  turn?: string;
  /** With only the `looks` that this connection has not had. Only the first has `words` and `swatches`. */
  screen?: Screen;
  /** The answer to a `draft`. */
  draft?: Screen;
  /** Its beats after the first `keep`. */
  story?: { keep: number; html: string };
  /** By the ids of their elements. The server's templates have escaped whatever people wrote. */
  parts?: Record<string, string>;
  hint?: { turn: string; html: string };
  refusal?: string;
  isOfMove?: boolean;
  diagram?: string;
  /** The key of a box in the diagram. */
  lit?: string;
}

export type Request =
  | { do: "play" | "draft"; turn: string; steps: number[] }
  | { do: "hint" | "undo"; turn: string }
  | { do: "join"; name: string; toPlay: boolean }
  | { do: "sit"; seat: number }
  | { do: "answer"; agrees: boolean }
  | { do: "remark"; move: number; text: string }
  | { do: "again"; era: number }
  | { do: "leave" | "rules" | "ping" }
  // The host's:
  | { do: "reseat"; seat: number; kind: string }
  | { do: "dismiss"; name: string }
  | { do: "design"; isOpen: boolean }
  | { do: "agree"; edit: number }
  | { do: "resume" };
