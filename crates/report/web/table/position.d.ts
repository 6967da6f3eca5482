// What a table is handed, by the studio's server or by a shared page's engine.

/** What decides how a board looks. */
interface Look {
  setup: Setup;
  stones: boolean;
  walls?: boolean;
}

interface TableLook extends Look {
  title: string;
  players: number;
}

interface Move {
  move: string;
  label: string;
  player: Seat;
  marks: Mark[];
  /** It is the outcome of a roll of dice, or a setup. */
  chance?: "dice" | "setup" | null;
}

interface Step {
  name: string;
  label: string;
  /** What it is called where it must be told from others on the same squares, or has none. */
  title: string;
  mark: Mark;
  /** The letter of the piece that is dropped, or chosen. */
  piece: string | null;
  /** Every edge that it builds on, if that may be more than its own. */
  walls: string[] | null;
  /** The square of another of the mover's pieces that moves with it, as a rook does in castling. */
  partner: string | null;
}

interface Roll {
  /** Each one's name and chance. */
  outcomes: [string, number][];
  is_setup: boolean;
  /** Nobody need ask for it. */
  is_automatic: boolean;
}

interface Counter {
  name: string;
  owner: Seat | null;
  piece: string | null;
  count: number;
}

interface TablePosition {
  plies: Move[];
  ply: number;
  begun: Move | null;
  turn: Seat;
  contents: Contents;
  /** The squares of the mover's pieces that are in check. */
  check: string[];
  counters: Counter[];
  margin: number | null;
  result: Seat | "draw" | null;
  ending: string | null;
  steps: Step[];
  roll: Roll | null;
}

type Arrow = ["move" | "attack" | "defence" | "mistake", Mark];
