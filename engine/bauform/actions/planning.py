"""Which files a command reads, and where each one's result goes."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from bauform.errors import BauformError

PICTURES = frozenset({".png", ".jpg", ".jpeg", ".webp", ".gif", ".tif", ".tiff", ".bmp"})
DRAWINGS = frozenset({".svg", ".svgz"})
_NO_FOLDERS = PICTURES | {".mp4", ".mov", ".webm", ".apng", ".pdf", ".svgz"}


class Outcome(NamedTuple):
    source: Path
    result: Path
    error: str = ""
    """Why there is no result; empty if there is one."""
    shapes: int = 0
    seconds: float = 0.0
    cut_short: bool = False


def plan_files(
    inputs: Sequence[str | Path], output: str | Path, extensions: Collection[str] = PICTURES
) -> list[Outcome]:
    """Each input with the file for its result."""
    paths, output = [Path(each) for each in inputs], Path(output)
    if len(paths) == 1 and not any(map(os.path.isdir, (paths[0], output))):
        return [Outcome(paths[0], checked_file(output))]
    if os.path.isfile(output):
        raise BauformError(f"{output}: is a file, but several results need a folder.")
    sources: dict[str, Path] = {}
    plan = []
    for path in paths:
        found = files_in(path, extensions) if os.path.isdir(path) else [path]
        if not found:
            plan.append(
                Outcome(path, output, f"{path}: holds no files that can be read ({' '.join(sorted(extensions))}).")
            )
        for each in found:
            sources.setdefault(os.path.abspath(each), each)
    # Names are compared as a disk that ignores case would.
    stems = Counter(source.stem.casefold() for source in sources.values())
    taken = {stem for stem, count in stems.items() if count == 1}
    for source in sources.values():
        name = source.stem
        if stems[name.casefold()] > 1:
            names = (source.name if count == 1 else f"{source.name}-{count}" for count in range(1, len(sources) + 2))
            taken.add((name := next(each for each in names if each.casefold() not in taken)).casefold())
        result = output / f"{name}.svg"
        clash = os.path.abspath(result) in sources
        plan.append(
            Outcome(source, result, f"{source}: its result would overwrite the input {result}." if clash else "")
        )
    return plan


def files_in(folder: Path, extensions: Collection[str]) -> list[Path]:
    # Hidden files are the side notes of file managers, such as ._cat.png.
    return sorted(each for each in folder.glob("[!.]*") if each.suffix.lower() in extensions and not each.is_dir())


def numbered_files(folder: Path, count: int, suffix: str = ".svg", inputs: Sequence[str | Path] = ()) -> list[Path]:
    if os.path.isfile(folder) or (folder.suffix.lower() in _NO_FOLDERS and not os.path.isdir(folder)):
        raise BauformError(f"{folder}: names a file, but several results need a folder.")
    paths = [folder / f"{index:0{max(len(str(count - 1)), 3)}}{suffix}" for index in range(count)]
    if clashes := {*map(os.path.realpath, paths)} & {*map(os.path.realpath, inputs)}:
        raise BauformError(f"{min(clashes)}: is an input, and a result would overwrite it; choose another folder.")
    return paths


def checked_file(output: Path) -> Path:
    if output.suffix.lower() in PICTURES:
        raise BauformError(f"{output}: the result is SVG; give it a name that ends in .svg.")
    return output
