// The data that the pages' scripts read, as it stands in study.json.

type Seat = "first" | "second";

/** A piece's letter by square, `|` by edge, a number under `a1#0`, and a stack's letters under `a1=`. */
type Contents = Record<string, string>;

/** Two squares for a piece that moves, one for a drop, an edge for a marker, nothing for a pass. */
type Mark = string[];

interface Kind {
  name: string;
  letter: string;
  neutral: boolean;
  /** SVG path data in a 45 × 45 box. Stones have none. */
  figure?: { outline: string; engraving: string };
  form?: Form;
}

interface Setup {
  turn: Seat;
  width: number;
  height: number;
  hexagonal: boolean;
  holes: string[];
  kinds: Kind[];
  /** The first player's and the second's, if the rules give them. */
  player_names?: [string, string];
  /** Those that `players.css` has, if the names stand for any. */
  colours?: [string, string];
  markings?: Markings;
  numbers?: NumberLook[];
  is_boardless?: boolean;
  contents: Contents;
}

/** Places are in files and ranks from the centre of a1. */
interface Markings {
  is_lined: boolean;
  is_chequered: boolean | null;
  strokes: { pen: "line" | "border" | Seat; ends: [number, number][] }[];
  labels: [[number, number], string][];
}

interface NumberLook {
  name: string;
  drawn_as: "seeds" | "face" | "level";
  most: number;
}

interface Form {
  colour: string | null;
  is_square: boolean;
  is_small: boolean;
  is_hollow: boolean;
}

interface Ply {
  move: string;
  player: Seat;
  marks: Mark[];
  changes: Contents;
  margin: number | null;
  in_hand: Record<string, number>;
}

interface Sample {
  level: string;
  result: Seat | "draw";
  ending: string;
  plies: number;
  moves: Ply[];
}

interface Opening {
  move: string;
  mark: Mark;
  score: number;
  value?: number | null;
}

interface GameTree {
  description: string;
  packed?: boolean;
  aspect: number;
  colours: string[];
  ends: [string, string];
  places: number[][];
  parent: number[];
  place: number[];
  moves: string[];
  value: number[];
}

interface Highlight {
  text: string;
  contents: Contents;
  squares: string[];
}

interface Insight {
  scored: boolean;
  stages: { pieces: { name: string; squares: Record<string, number> }[] }[];
  highlights: Highlight[];
}

interface Study {
  title: string;
  what_wins?: Insight;
  game_tree?: GameTree | null;
  players: number;
  setup: Setup;
  samples: Sample[];
  openings: { moves: Opening[] } | null;
  usage: { squares: Record<string, number>[]; unused_squares: string[] };
}
