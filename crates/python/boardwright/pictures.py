"""Fractals of a game's tree, and evolved pieces."""

import base64
import html
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from boardwright import _native
from boardwright._requests import PathLike, Subject, run
from boardwright.results import Json

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}
SET_FILES = ["contact-sheet.svg", "print-and-play.pdf", "pieces.json"]


def _image(contents: bytes, format: str, description: str, style: str) -> str:
    source = f"data:{MEDIA_TYPES[format]};base64,{base64.b64encode(contents).decode()}"
    label = html.escape(description)
    return f'<img src="{source}" alt="{label}" title="{label}" style="{style}">'


@dataclass(frozen=True)
class Fractal:
    """A picture of a game's tree, which a notebook displays."""

    format: str
    """"png", "svg" or "gif"."""
    contents: bytes = field(repr=False)
    """The bytes of its file."""
    data: Json = field(repr=False)
    """Its `description`, `width` and `height`, and the figures for each of the first `moves`."""

    def save(self, path: PathLike) -> None:
        """Writes the file, in this picture's format."""
        if Path(path).suffix.lower() != f".{self.format}":
            raise _native.Error(f"{path} should end in .{self.format}, which is the format that was drawn")
        _native.save("fractal", path, [(Path(path).name, self.contents)])

    def _repr_png_(self) -> bytes | None:
        return self.contents if self.format == "png" else None

    def _repr_html_(self) -> str:
        return _image(self.contents, self.format, self.data["description"], "max-width:min(100%,40rem)")


def fractal(
    game: Subject,
    *,
    depth: int = 2,
    size: int | None = None,
    value: str | None = None,
    format: Literal["png", "svg", "gif"] = "png",
    output: PathLike | None = None,
    seed: int = 1,
    **flags: object,
) -> Fractal:
    """Draws a game's tree to `depth` plies: each move's tile is divided into the board again.

    `value` is what the colours show: "count", "sample", "minimax", "solutions", "reach" and others. With `output` the
    picture is also written there, in the format of its extension.
    """
    with tempfile.TemporaryDirectory() as spare:
        path = Path(spare, f"fractal.{format}") if output is None else Path(output)
        flags |= {"depth": depth, "size": size, "value": value, "output": path, "seed": seed}
        data = run("fractal", [game], flags)
        del data["path"]
        return Fractal(path.suffix[1:].lower(), path.read_bytes(), data)


@dataclass(frozen=True, repr=False)
class Pieces:
    """A set of pieces, which a notebook displays."""

    files: dict[str, bytes]
    """By name: `wK.svg` and the other pieces, a contact sheet, a print-and-play PDF and `pieces.json`."""
    data: Json
    """Each piece's metrics, as in `pieces.json`."""

    def save(self, folder: PathLike) -> Path:
        """Writes the files into a folder, in place of any earlier set."""
        _native.save("pieces", folder, list(self.files.items()))
        return Path(folder)

    def __repr__(self) -> str:
        return f"<Pieces: {', '.join(piece['name'] for piece in self.data['pieces'])}>"

    def _repr_html_(self) -> str:
        def row(colour: str) -> str:
            names = {f"{colour}{piece['letter']}.svg": piece["name"] for piece in self.data["pieces"]}
            style = "width:5rem;display:inline;background:#cdbf9f"
            return "".join(_image(self.files[file], "svg", names[file], style) for file in names if file in self.files)

        return "".join(f"<div>{row(colour)}</div>" for colour in "wbn")


def pieces(game: Subject, *, output: PathLike | None = None, seed: int = 1, **flags: object) -> Pieces:
    """Evolves a set of pieces that look like what they do, and writes it to `output` if that is given.

    Each seed gives another family.
    """
    with tempfile.TemporaryDirectory() as spare:
        folder = Path(spare if output is None else output)
        data = run("pieces", [game], flags | {"output": folder, "seed": seed})
        # The summary lists the files of the players' pieces, and not those of neutral ones.
        neutral = [path.name for path in folder.glob("n?.svg")]
        names = [*SET_FILES, *neutral, *(name for piece in data["pieces"] for name in piece["files"])]
        return Pieces({name: (folder / name).read_bytes() for name in sorted(names)}, data)
