// What the server's routes answer. `Setup` and the types of a table are in the reports' `report.d.ts` and `position.d.ts`.

/** The fields that name a game in any request. */
interface GameFields {
  game: string;
  text: string;
  set: Record<string, string>;
}

interface Fault {
  message: string;
  hint?: string | null;
  /** Only for a fault in a file that this one extends. */
  file?: string | null;
  line?: number;
  column?: number;
  length?: number;
}

interface Rules extends TableLook {
  about: string;
  fingerprint: string;
  options: [string, string][];
  /** What it has that tactics and learned evaluations cannot see, if anything. */
  beyond_pieces: string | null;
  scored: boolean;
  fen: boolean;
  /** It changes whenever the chosen pieces do, and is null for the usual ones. */
  look: string | null;
}

interface Position extends TablePosition {
  start: string;
  first_ply: number;
  problem: string | null;
  position: string;
}

interface Decision {
  line: Move[];
  value: number | null;
  depth: number | null;
  nodes: number;
  rule: string | null;
}

interface Reason {
  name: string;
  sentence: string;
  ply: Move;
  arrows: Arrow[];
}

interface Why {
  expert: Reason | null;
  tactics: Reason[];
  features: { name: string; worth: number; squares: string[] }[];
}

interface Player {
  player: string;
  label: string;
  kind: "engine" | "evaluation" | "knowledge" | "network" | "strong";
}

type Shows = "hole" | "nothing" | { piece: string } | { destination: [string, string] };

interface Section {
  title: string;
  piece: string | null;
  blocks: ({ paragraph: string } | { list: { numbered: boolean; items: { label: string | null; text: string }[] } })[];
  diagram: { hexagonal: boolean; is_board: boolean; rows: Shows[][]; caption: string } | null;
  key: [Shows, string][] | null;
}

interface Glimpse {
  wins: number;
  draws: number;
  /** Those of the draws that were only stopped. */
  unfinished: number;
  losses: number;
  plies: number;
  score: number;
  interval: [number, number] | null;
}

interface Glance {
  rounds: number;
  random: Glimpse;
  search: Glimpse;
}

interface GameRecord {
  first: string;
  second: string;
  start?: string;
  moves: string;
  result: Seat | "draw" | null;
  ending?: string;
  margin?: number;
  ratings?: (number | null)[];
  tags?: Record<string, string>;
}

interface Records {
  count: number;
  skipped: number;
  problems: string[];
  notes: string[];
  /** The options that a skipped game was played with. */
  set: Record<string, string>;
  players: [string, number][];
  games: GameRecord[];
  /** The bundled game that the file names, or seems to be of if these rules read no more games than they skip. */
  bundled: string | null;
}

/** Left, top, width and height. */
type Region = number[];

/** What a value rests on. */
interface Evidence {
  exact: boolean;
  /** The random games of each tile, if it comes from those. */
  playouts: number | null;
}

interface Tile extends Evidence {
  moves: string[];
  turn: Seat;
  frame: Region;
  region: Region;
  aspect: number;
  png: string;
  final: boolean;
  description: string;
  ends: [string, string];
  legend: number[][];
  outlines: { name: string | null; region: Region }[];
  next: { move: string; region: Region; value: number | null; colour: number[] }[];
}

interface Spot extends Evidence {
  moves: string[];
  region: Region;
  value: number | null;
  /** The 95% interval of a share of random games. */
  interval: [number, number] | null;
}

type Figure = NonNullable<Kind["figure"]>;

interface Family {
  generation: number;
  generations: number;
  pieces: {
    name: string;
    letter: string;
    /** The chess pieces whose looks it is evolved towards, and those that it moves most like, each with a weight. */
    relatives: [string, number][];
    moves_like: [string, number][];
    figures: Figure[];
  }[];
  favourites: number[][];
}

interface Drill {
  tactic: string;
  is_missed: boolean;
  position: string;
  solution: string;
  played: string;
  /** What was missed or allowed, in words. Older drills have none. */
  lesson?: string;
  is_unpunished?: boolean;
  arrows: Arrow[];
  opponent: string;
  date: string | null;
  link: string | null;
}

interface Pattern {
  name: string;
  sentence: string;
  player: { found: number; missed: number; fell_for: number };
}

interface Review {
  player: string;
  folder: string;
  /** Within the folder. */
  page: string;
  drills: Drill[];
  summary: {
    games: number;
    engine: string;
    complete: boolean;
    advice: { headline: string; habit: string; evidence: string; is_praise: boolean }[];
    patterns: Pattern[];
  };
}

interface Attempt {
  tactic: string;
  position: string;
  solved: boolean;
}

interface Job {
  /** When it was started, in milliseconds since 1970. */
  id: number;
  /** Null if its `job.json` cannot be read. */
  kind: "study" | "training" | "invention" | "review" | "share" | null;
  title: string;
  folder: string;
  subject?: { game: string; set: Record<string, string>; fingerprint: string; draft: boolean } | null;
  seed?: number;
  /** The page says `unknown` of a job that was running when the server fell silent. */
  state: "running" | "done" | "cancelled" | "interrupted" | "failed" | "unknown";
  /** Whether resuming it goes on from where it stopped. */
  checkpoint?: boolean;
  /** Whether it is a review that `training` can open. */
  drills?: boolean;
  activity: string;
  progress: number;
  seconds: number;
  axes: [string, string];
  curve: [number, number][];
  sentences: string[];
  results: { label: string; file?: string; download?: string; game?: string; player?: string }[];
}

interface Stored {
  text: string | null;
  version: string | null;
}

interface Routes {
  studio: { version: string; folder: string; game: string; set: Record<string, string> };
  games: { bundled: (Look & { name: string; title: string; about: string })[]; files: string[]; drafts: string[] };
  players: Player[];
  source: Stored & {
    bundled: boolean;
    draft: { revision: string; text: string | null; saved: Stored | null } | null;
    /** Why the draft cannot be read. */
    problem: string | null;
  };
  "draft/save": { copy: string | null };
  "source/save": Stored & { saved: boolean; copy: string | null };
  rules: { errors: Fault[]; warnings: Fault[]; rules: Rules | null };
  words: { title: string; about: string; sections: Section[] };
  balance: Glance;
  position: Position;
  legality: { legal: boolean; reason: string };
  best: Decision;
  why: Why;
  "records/read": Records;
  "records/save": { file: string };
  tile: Tile;
  spot: Spot;
  figures: Record<string, Figure>;
  pieces: {
    families: { seed: number; figures: Record<string, Figure> | null }[];
    chosen: { look: "usual" | "discs" } | { look: "family"; seed: number } | null;
  };
  "pieces/evolve": Family;
  "pieces/pick": Family;
  "pieces/choose": object;
  "pieces/breed": Family;
  "pieces/save": { folder: string; file: string };
  training: {
    review: Review | null;
    attempts: Attempt[];
    reviews: { folder: string; started: number | null; player: string; games: number; drills: number; complete: boolean }[];
    /** Why the review cannot be opened. */
    problem: string | null;
  };
  "training/attempt": { solved: boolean; counted: boolean };
  jobs: Job[];
  "jobs/study": { id: number };
  "jobs/train": { id: number };
  "jobs/invent": { id: number };
  "jobs/review": { id: number };
  "jobs/share": { id: number };
  "jobs/cancel": object;
  "jobs/resume": { id: number };
  "jobs/game": { game: string; set: Record<string, string> };
}
