"""Runs the library's requests, whose checks, defaults and messages the command line has too."""

import json
import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, SupportsIndex

from boardwright import _native
from boardwright._native import Error, Game, Player, Position
from boardwright.results import Decision, Json

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Subject = Game | Position | PathLike


class Cluster(Protocol):
    """Somewhere else for seeded jobs to run, such as a `boardwright.ray.RayCluster`."""

    def run(self, brief: bytes, jobs: list[bytes], is_stopped: Callable[[], bool]) -> list[bytes]:
        """Returns `Worker(brief).run(job)` for each job in order, or anything once `is_stopped()`.

        It may be called from several threads at once.
        """


class Agent(Protocol):
    """A player of your own, for `match` and `study`. Its `name`, if it has one, or else its class's, stands for it."""

    def best(self, position: Position, /) -> SupportsIndex | str | Decision:
        """An action or a move's name. After an action that leaves its move unfinished, it is asked again.

        It is called once at a time, but from several threads and for several games in turn.
        """


def run(job: str, subjects: Sequence[Subject], settings: Mapping[str, Any], cluster: Cluster | None = None) -> Any:
    """The report of a request about some games, which also give its `position` and `after`."""
    games = _games(subjects)
    about = {"games": games} if job == "study" else {"game": games[0]} if games else {}
    request, agents = {**about, **_start(subjects), **settings}, _Agents()
    if job == "match":
        request["players"] = [agents.name(player) for player in request["players"]]
    if job == "study":
        request["player"] = agents.name(request["player"])
    if agents.methods and job == "match" and cluster:
        raise Error("an agent plays only in this process, so its match cannot use a `cluster`")
    threads = request.pop("threads", None)
    encoded = next((start_of(subject).game for subject in subjects if isinstance(subject, Game | Position)), None)
    try:
        return json.loads(_native.run(job, as_json(request), threads, cluster, agents.methods, encoded))
    except Error as error:
        _refuse_option(str(error), subjects, settings)
        raise


def as_json(settings: Mapping[str, object]) -> str:
    return json.dumps(settings, default=_plain)


class _Agents:
    def __init__(self) -> None:
        self.methods: dict[str, Callable[[Position], object]] = {}

    def name(self, player: object) -> object:
        """What a request calls a player."""
        if player is None or isinstance(player, Player | str | os.PathLike):
            return player
        if isinstance(player, type):
            raise Error(f"`{player.__name__}` is a class; give an instance of it, as in `{player.__name__}()`")
        method = getattr(player, "best", player)
        if not callable(method):
            raise Error(f"{player!r} is not a player: give a `Player`, its text, or an object with `best(position)`")
        own = getattr(player, "name", None) or getattr(player, "__name__", type(player).__name__)
        name = " ".join(re.sub(r"[^\w .+-]", " ", str(own)).split()) or "agent"
        name = f"{name} {len(self.methods) + 1}" if name in self.methods else name
        self.methods[name] = method
        return f"agent:name={name}"


def _refuse_option(message: str, subjects: Sequence[Subject], settings: Mapping[str, object]) -> None:
    """Says where a game's option belongs, if one was given as a keyword."""
    unknown = [key for key in settings if message.startswith(f"`{key}` is no setting")]
    for key, game in ((key, start_of(subject).game) for key in unknown for subject in subjects):
        if key in game.options:
            written = f"Game({game.source!r}, {key}={settings[key]!r})"
            raise Error(f"`{key}` is an option of the game: give `{written}` in its place") from None


def listed(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def start_of(subject: Subject) -> Position:
    if isinstance(subject, Position):
        return subject
    return (subject if isinstance(subject, Game) else Game(subject)).start()


def joined(values: Iterable[object]) -> str:
    """The values of a game's option, between commas."""
    return ",".join(("on" if value else "off") if isinstance(value, bool) else str(value) for value in values)


def _plain(value: object) -> object:
    """What stands in JSON for a path, a player or one of NumPy's numbers."""
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def _games(subjects: Sequence[Subject]) -> list[PathLike | Json]:
    """A game that is open goes as its rules, under a name that tells it from the others."""
    games = [subject.game if isinstance(subject, Position) else subject for subject in subjects]
    names: list[str] = []

    def portable(game: Game) -> Json:
        namesakes = [other for other in games if isinstance(other, Game) and other.source == game.source]
        differs = [
            f"{option}={value}"
            for option, value in game.options.items()
            if any(other.options.get(option) != value for other in namesakes)
        ]
        name = " ".join([game.source, *differs])
        names.append(f"{name} ({len(names) + 1})" if name in names or name in games else name)
        return {**json.loads(_native.portable(game)), "name": names[-1]}

    return [portable(game) if isinstance(game, Game) else game for game in games]


def _start(subjects: Sequence[Subject]) -> dict[str, object]:
    if any(isinstance(subject, Position) and subject.begun for subject in subjects):
        raise Error("this position is in the middle of a move: finish that, or `undo()` it")
    starts = {
        (subject.origin, " ".join(subject.history) or None) if isinstance(subject, Position) else (None, None)
        for subject in subjects
    }
    if len(starts) > 1:
        raise Error("games that are compared must begin from the same position and moves")
    return dict(zip(["position", "after"], starts.pop(), strict=True)) if starts else {}
