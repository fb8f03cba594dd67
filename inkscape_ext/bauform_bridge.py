"""Hands Inkscape's document, selection and options to the engine, and the engine's answer back.

This runs in Inkscape's own Python, 3.8 upward, with the standard library and inkex only. The
document is never parsed here.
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
from typing import IO, Any

STARTED = time.time()

import inkex  # noqa: E402
import inkex.command  # noqa: E402

# inkex turns all warnings on, and any text on stderr opens a dialog.
warnings.simplefilter("ignore")

REMEDY = "run 'python3 install.py' in Bauform's folder again"
GRACE_SECONDS = 120
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Bridge(inkex.base.InkscapeExtension):  # type: ignore[misc]
    def parse_arguments(self, args: list[str]) -> None:
        """The engine knows the options, so here they are only names and text."""
        pairs = [
            arg[2:].partition("=")[::2] for arg in args if arg.startswith("--") and not arg.startswith("--output=")
        ]
        self.ids = [value for name, value in pairs if name == "id"]
        self.parameters = {name: value for name, value in pairs if name != "id"}
        super().parse_arguments([arg for arg in args if not arg.startswith("--") or arg.startswith("--output=")])

    def load(self, stream: IO[bytes]) -> None:
        pass

    def save(self, stream: IO[bytes]) -> None:
        stream.write(self.result)

    def effect(self) -> bool:
        with tempfile.TemporaryDirectory(prefix="bauform-") as scratch:
            answer = self.ask_engine(Path(scratch))
            if "error" in answer:
                raise inkex.AbortExtension(answer["error"])
            self.result = Path(answer["result"]).read_bytes()
        return True

    def ask_engine(self, scratch: Path) -> dict[str, Any]:
        saved_as = os.environ.get("DOCUMENT_PATH")
        request = {
            "document": os.path.abspath(self.options.input_file),
            "folders": [os.path.dirname(saved_as)] if saved_as else [],
            "ids": self.ids,
            "parameters": self.parameters,
            "scratch": str(scratch),
            "started": STARTED,
        }
        with open(scratch / "log", "wb") as log, start_engine(log) as engine:
            assert engine.stdin and engine.stdout
            # Inkscape cannot cancel a script, so a stuck engine would freeze it for good.
            watchdog = threading.Timer(float(self.parameters.get("time-limit", 10)) + GRACE_SECONDS, engine.kill)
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
        return {"error": f"Bauform's engine stopped ({last_words or 'without a word'}); {REMEDY}."}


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
        raise inkex.AbortExtension(f"Bauform's engine is missing; {REMEDY}.") from error


def render(document: str, ids: list[str], side: int, scratch: Path) -> list[dict[str, Any] | None]:
    """Has a second Inkscape draw each object and tell its box on the page."""
    actions = [
        "query-all",
        "export-id-only",
        "export-background-opacity:0",
        f"export-width:{side}",
        f"export-height:{side}",
    ]
    for name in ids:
        actions += [f"export-id:{name}", f"export-filename:{name}.png", "export-do"]
    command = [
        shutil.which(inkex.command.INKSCAPE_EXECUTABLE_NAME) or "inkscape",
        document,
        "--actions=" + ";".join(actions),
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
        raise inkex.AbortExtension(
            "Inkscape could not render the selection; use Edit > Make a Bitmap Copy and select that."
        ) from error
    boxes = {line.partition(",")[0]: line.split(",")[1:] for line in run.stdout.decode("utf-8", "replace").splitlines()}
    return [
        {"png": str(scratch / f"{name}.png"), "box": [float(number) for number in boxes[name]]}
        if name in boxes and (scratch / f"{name}.png").is_file()
        else None
        for name in ids
    ]


if __name__ == "__main__":
    Bridge().run(sys.argv[1:])
