"""What the functions return, by key. Each is a plain dict, with the JSON of the command of the same name."""

from typing import Any, Literal, NotRequired, TypedDict

Result = Literal["first", "second", "draw"]
Interval = list[float]
"""The two ends of a 95% interval."""
Json = dict[str, Any]


class Decision(TypedDict):
    move: str
    value: float | None
    """For the side to move: the margin where points count, and otherwise from -1 to 1."""
    nodes: int
    depth: int | None
    line: list[str]
    rule: str | None
    values: NotRequired[dict[str, float]]
    """By move, if they were asked for."""


class Playouts(TypedDict):
    first: int
    second: int
    draw: int
    plies: int


class Solution(TypedDict):
    result: Result
    value: float
    score: float | None
    move: str | None
    nodes: int
    win_in: int | None
    rests_on_limit: bool
    seconds: float


class Tally(TypedDict):
    wins: int
    draws: int
    losses: int


class Rating(Tally):
    games: int
    score: float
    score_interval: Interval
    elo: float
    elo_interval: Interval


class SequentialTest(TypedDict):
    llr: float
    accepted: bool | None


class Match(Rating):
    """Its own rating is the first player's, against the rest."""

    players: list[str]
    totals: list[Rating]
    table: list[list[Rating | None]]
    opening_plies: int
    forfeits: list[str]
    sprt: SequentialTest | None


class Records(TypedDict):
    games: int
    plies: int
    skipped: int
    filtered: int


class Training(TypedDict):
    """The keys that are not required depend on the method."""

    method: str
    model: str
    finished: bool
    rounds: int
    games: int
    seconds: float
    curve: NotRequired[str]
    resumed_rounds: NotRequired[int]
    positions: NotRequired[int]
    elo: NotRequired[float]
    search: NotRequired[str]
    against_first: NotRequired[Tally | None]
    improved: NotRequired[bool]
    against_random: NotRequired[Tally | None]
    page: NotRequired[str]
    skipped: NotRequired[int]
    learned: NotRequired[Json]


class Invention(TypedDict):
    name: str
    about: str
    folder: str
    rules: str
    finals: Json
    shortcomings: list[str]


class Inventions(TypedDict):
    games: list[Invention]
    generations: int
    resumed_generations: int
    work: float


class FoundTactic(TypedDict):
    name: str
    move: str


class TacticScore(TypedDict):
    name: str
    sentence: str
    like: str | None
    fired: int
    coverage: float
    coverage_interval: Interval
    accuracy: float | None
    accuracy_interval: Interval | None
    precision: float | None
    precision_interval: Interval | None
    divergence: float | None
    divergence_interval: Interval | None


class TacticsScore(TypedDict):
    games: int
    positions: int
    judged: int
    complete: bool
    top1: float
    top1_interval: Interval
    tactics: list[TacticScore]
    baselines: list[TacticScore]
    histograms: list[Json]
    list: TacticScore


class Advice(TypedDict):
    headline: str
    habit: str
    evidence: str
    puzzles: list[str] | None
    """A file of puzzles, and how many it holds in words."""
    is_praise: bool


class Review(TypedDict):
    format: int
    rules: str
    player: str
    games: int
    engine: str
    complete: bool
    advice: list[Advice]
    patterns: list[Json]
    drills: list[Json]


class Answer(TypedDict):
    question: str
    answer: str
    sentence: str


class GameStudy(TypedDict):
    """One game's entry in `study.json`."""

    game: str
    title: str
    about: str
    options: dict[str, str]
    fingerprint: str
    players: int
    complete: bool
    summary: list[Answer]
    findings: list[str]
    favours: Literal["first", "second", "neither"] | None
    basis: Literal["proved", "agreed", "open"]
    value: float | None
    beyond_pieces: NotRequired[str]
    value_interval: NotRequired[Interval]
    luck: NotRequired[Json]
    setups: NotRequired[Json]
    fair_bonus: int | None
    copying: Json | None
    solved: Result | None
    unused: list[str]
    warnings: list[str]
    ply_limit: int
    ply_limit_lowered: bool
    work: int
    levels: list[Json]
    best: Json | None
    curve: list[Json]
    trials: list[Json]
    margins: Json | None
    shortest: Json | None
    fun: Json | None
    puzzles: list[Json]
    playtests: NotRequired[Json]
    proof: Json
    depth: Json
    openings: Json | None
    usage: Json
    setup: Json
    rules: NotRequired[Json]
    what_wins: NotRequired[Json]
    samples: list[Json]
    game_tree: Json | None
    tactics: Json | None
    files: dict[str, str]


class StudyData(TypedDict):
    format: int
    seed: int
    budget: Json
    complete: bool
    studies: list[GameStudy]
    comparison: Json | None
