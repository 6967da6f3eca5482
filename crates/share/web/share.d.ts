// The data of a shared page, as `bundle.rs` and the engine's and the strong player's `Web…` types write it.

/** Places are in 64-bit words. */
interface WebLayout {
  tables: number;
  pool: number;
  state: number;
  plane: number;
  squares: (number | null)[];
  colours: [number, number];
  pieces: [string, number[]][];
  walls: number[] | null;
  numbers: number[][];
  buried: [string, number][][];
  shuffling: WebShuffling | null;
  opening_stages: number[];
  counters: number;
  stage: number | null;
  fleeting: number[];
  key: number[];
  remembered: number | null;
  tracked: number[];
  endings: { name: string; verdict: Seat | "draw" | "score" }[][];
  before_stuck: number[];
  no_moves: string;
  stopped: string;
  ply_limit: number;
  followed: number;
  bonus: [number, number | null] | null;
}

interface WebShuffling {
  left: number;
  first_step: number;
  planes: number[];
  marks: number[];
  setups: [shuffle: number, name: string, order: number[], marks: number[][]][];
  runs: number[][][];
}

interface StepRule {
  name: string;
  title: string;
  length: number;
  bound: number | null;
  weight: number;
  side: string | null;
  goes: boolean;
  jumps: boolean;
  piece: string | null;
  builds_more: boolean;
  moves_more: boolean;
}

interface WebWindows {
  distances: number[][];
  places: number[];
  grid: number;
  own_rows: number[];
  first_plane_row: number;
  total_shift: number;
}

interface WebModel {
  search: "alpha-beta" | "best-first" | "expectimax" | "Monte Carlo";
  levels: [number, number][];
  cells: number;
  planes: [number, number, number];
  shifts: number[];
  numbers: number;
  seen: number[][];
  routes: { steps: number[][]; is_connection: boolean }[][];
  links: number[][];
  neighbours: number[][];
  span: number;
  classes: number[][];
  class_count: number;
  windows: WebWindows | null;
  units: [number[], number[]] | null;
  points: [number, number];
}

interface Challenge {
  start: number[];
  solution: string;
  only_win: boolean;
}

interface Bundle {
  code: string;
  layout: WebLayout;
  rules: StepRule[][];
  spots: string[];
  holdings: (Omit<Counter, "count"> & { index: number })[];
  start: number[];
  start_text: string | null;
  header: string;
  model: WebModel | null;
  weights: string;
  challenges: Challenge[];
  is_trained: boolean;
}

/** Given the addresses of a state, the history and the scratch memory, and two arguments. */
type Program = (state: number, history: number, scratch: number, a: number, b: number) => number;

interface Outcome {
  result: Seat | "draw";
  ending: string;
  /** The points decided it. */
  isScored: boolean;
}

type Level = "beginner" | "keen" | "strongest";

/** What a search may spend on a step, and how far off its values may be. */
interface Allowance {
  nodes: number;
  deadline: number;
  noise: number;
}

/** What the opponent is asked. */
interface Question {
  start: number[];
  steps: number[];
  level: Level;
}

/** A game as the browser keeps it. */
interface KeptGame {
  id: string;
  /** When it began, as an ISO date and time. */
  began: string;
  moves: string[];
  /** The computer's seat and level, if it plays. */
  computer: { seat: Seat; level: Level } | null;
  result: Seat | "draw" | null;
  ending: string | null;
  takebacks: number;
  comment: string;
}
