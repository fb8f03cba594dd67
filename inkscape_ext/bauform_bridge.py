"""Hands Inkscape's document, selection and options to the engine, and the engine's answer back.

This runs in Inkscape's own Python, 3.8 upward, with the standard library and inkex only. The
document is never parsed here, and inkex, which is slow to load, is loaded only to render or to complain.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from pathlib import Path
from types import ModuleType
from typing import IO, Any

STARTED = time.time()
REMEDY = "run 'python3 install.py' in Bauform's folder again"
GRACE_SECONDS = 120
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Refusal(Exception):
    """One sentence for the designer. The document stays as it is."""


def main(arguments: list[str]) -> None:
    # The engine knows the options, so here they are only names and text.
    pairs = [each[2:].partition("=")[::2] for each in arguments if each.startswith("--")]
    saved_as = os.environ.get("DOCUMENT_PATH")
    try:
        with tempfile.TemporaryDirectory(prefix="bauform-") as scratch:
            request = {
                "document": os.path.abspath(next(each for each in arguments if not each.startswith("--"))),
                "folders": [os.path.dirname(saved_as)] if saved_as else [],
                "ids": [value for name, value in pairs if name == "id"],
                "parameters": {name: value for name, value in pairs if name != "id"},
                "scratch": scratch,
                "started": STARTED,
            }
            answer = ask_engine(request, Path(scratch))
            if "result" in answer:
                sys.stdout.buffer.write(Path(answer["result"]).read_bytes())
    except Refusal as refusal:
        answer = {"message": str(refusal)}
    if answer.get("message"):
        load_inkex().errormsg(answer["message"])
    sys.exit("result" not in answer)


def load_inkex() -> ModuleType:
    import inkex.command

    # inkex turns all warnings on, and any text on stderr opens a dialog.
    warnings.simplefilter("ignore")
    return inkex


def ask_engine(request: dict[str, Any], scratch: Path) -> dict[str, Any]:
    with open(scratch / "log", "wb") as log, start_engine(log) as engine:
        assert engine.stdin and engine.stdout
        # Inkscape cannot cancel a script, so a stuck engine would freeze it for good.
        watchdog = threading.Timer(float(request["parameters"].get("time-limit", 10)) + GRACE_SECONDS, engine.kill)
        watchdog.daemon = True
        watchdog.start()
        message: object = request
        try:
            while True:
                engine.stdin.write(json.dumps(message).encode() + b"\n")
                answer: dict[str, Any] = json.loads(engine.stdout.readline())
                if "render" not in answer:
                    return answer
                message = render(answer["document"], answer["render"], answer["side"], scratch)
        except (OSError, ValueError):
            engine.kill()
    last_words = (scratch / "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
    raise Refusal(f"Bauform's engine stopped ({last_words or 'without a word'}); {REMEDY}.")


def start_engine(log: IO[bytes]) -> subprocess.Popen[bytes]:
    # Inkscape points these at its own Python and libraries.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_", "DYLD_"))}
    try:
        python = Path(__file__).with_name("engine.txt").read_text("utf-8").strip()
        return subprocess.Popen(
            [python, "-I", "-m", "bauform.cli.dialogs"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=environment,
            creationflags=NO_WINDOW,
        )
    except OSError as error:
        raise Refusal(f"Bauform's engine is missing; {REMEDY}.") from error


def render(document: str, ids: list[str], side: int, scratch: Path) -> list[dict[str, Any] | None]:
    """Has a second Inkscape tell each object's box on the page and, unless `side` is 0, draw it."""
    actions = [
        "query-all",
        "export-id-only",
        "export-background-opacity:0",
        f"export-width:{side}",
        f"export-height:{side}",
    ]
    for name in ids if side else ():
        actions += [f"export-id:{name}", f"export-filename:{name}.png", "export-do"]
    command = [
        shutil.which(load_inkex().command.INKSCAPE_EXECUTABLE_NAME) or "inkscape",
        document,
        "--actions=" + ";".join(actions if side else actions[:1]),
    ]
    try:
        run = subprocess.run(
            command,
            cwd=str(scratch),
            env=dict(os.environ, SELF_CALL="true"),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=GRACE_SECONDS / 2,
            creationflags=NO_WINDOW,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise Refusal(
            "Inkscape could not render the selection; use Edit > Make a Bitmap Copy and select that."
        ) from error
    boxes = {line.partition(",")[0]: line.split(",")[1:] for line in run.stdout.decode("utf-8", "replace").splitlines()}
    return [
        {"png": str(scratch / f"{name}.png"), "box": [float(number) for number in boxes[name]]}
        if name in boxes and (not side or (scratch / f"{name}.png").is_file())
        else None
        for name in ids
    ]


if __name__ == "__main__":
    main(sys.argv[1:])
