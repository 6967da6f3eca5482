"""Studies of games, pages that play them, and new games."""

import html
import json
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from boardwright import _native
from boardwright._native import Player
from boardwright._requests import Agent, Cluster, PathLike, Paths, Subject, joined, listed, run
from boardwright.results import Inventions, StudyData

Effort = Literal["quick", "normal", "deep"]


@dataclass(frozen=True, repr=False)
class Study:
    """What playing one game or several many times has shown. A notebook displays its page."""

    text: str = field(repr=False)
    """The text of `study.json`."""
    page: str = field(repr=False)
    """One file of HTML that needs no other."""
    models: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    """The name and contents of each file that goes with it: the trained players, and the rules."""

    @cached_property
    def data(self) -> StudyData:
        """Every figure, as in `study.json`. `data["studies"]` has an entry for each game or option value."""
        data: StudyData = json.loads(self.text)
        return data

    @property
    def findings(self) -> dict[str, list[str]]:
        """The verdict's sentences, by game."""
        return {study["game"]: study["findings"] for study in self.data["studies"]}

    @property
    def favours(self) -> dict[str, str | None]:
        """Whom best play favours, by game: `first`, `second`, `neither`, or `None` where that is open."""
        return {study["game"]: study.get("favours") for study in self.data["studies"]}

    def save(self, folder: PathLike) -> Path:
        """Writes all its files in place of any earlier study, and returns the page's path."""
        texts = [("study.json", self.text.encode()), ("index.html", self.page.encode())]
        _native.save("study", folder, [*self.models, *texts])
        return Path(folder, "index.html")

    def __repr__(self) -> str:
        return f"<Study of {', '.join(self.findings)}>"

    def __str__(self) -> str:
        return "\n\n".join("\n- ".join([game, *findings]) for game, findings in self.findings.items())

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and scripts apart from the notebook's. Its links need a base of their own.
        page = self.page.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<iframe title="Study" sandbox="allow-scripts" srcdoc="{html.escape(page)}"'
            ' style="width:100%;height:44rem;border:0"></iframe>'
        )


def study(
    *games: Subject,
    effort: Effort = "normal",
    minutes: float | None = None,
    player: Player | Agent | PathLike | None = None,
    playtests: Paths = (),
    vary: Mapping[str, Iterable[object]] | None = None,
    output: PathLike | None = None,
    seed: int = 1,
    threads: int | None = None,
    cluster: Cluster | None = None,
    **flags: object,
) -> Study:
    """Finds out whether each game is fair, deep and decisive, and compares them if there are several.

    `vary={"size": [5, 7]}` studies every combination of those options. With `output` the study is also written to that
    folder, where Ctrl-C leaves a partial one. One seed gives one study, on any threads or cluster, unless `minutes`
    is given: that thinks for so long, going on from any study of the same rules in `output`. `player` is a model's file
    or any player or `Agent`, for the top level. `playtests` are files of people's games.
    """
    varied = [
        f"{name}={values if isinstance(values, str) else joined(values)}" for name, values in (vary or {}).items()
    ]
    with tempfile.TemporaryDirectory() as spare:
        folder = Path(spare if output is None else output)
        flags |= {"effort": effort, "vary": varied, "output": folder, "seed": seed, "threads": threads}
        run("study", games, flags | {"minutes": minutes, "player": player, "playtests": listed(playtests)}, cluster)
        text, page = ((folder / name).read_text(encoding="utf-8") for name in ["study.json", "index.html"])
        names = [name for one in json.loads(text)["studies"] for name in one["files"]]
        return Study(text, page, tuple((name, (folder / name).read_bytes()) for name in names))


def share(
    game: Subject,
    output: PathLike,
    *,
    model: PathLike | None = None,
    minutes: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    **flags: object,
) -> Path:
    """Writes one page that plays the game with no network, to send to playtesters, and returns its path.

    Its opponent is `model`, or else is trained for `minutes`. The files of games that playtesters save from it go to
    `study(..., playtests=[...])`.
    """
    flags |= {"output": output, "model": model, "minutes": minutes, "seed": seed, "threads": threads}
    return Path(run("share", [game], flags)["path"])


def invent(
    output: PathLike,
    *,
    minutes: float | None = None,
    work: float | None = None,
    count: int = 3,
    variants_of: PathLike | None = None,
    seed: int = 1,
    threads: int | None = None,
    cluster: Cluster | None = None,
    **flags: object,
) -> Inventions:
    """Evolves `count` new chess-like games, and writes each with its rules in words, pieces and a study.

    It takes `minutes` (10 by default), or `work` estimated seconds of one core; then one seed gives one result. The
    answer's `games` each have a `name` and the path of their `rules`. After Ctrl-C the same call goes on.
    """
    flags |= {"output": output, "minutes": minutes, "work": work, "count": count, "from": variants_of}
    answer: Inventions = run("invent", [], flags | {"seed": seed, "threads": threads}, cluster)
    return answer
