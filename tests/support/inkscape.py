"""Drives real Inkscape, under Xvfb, with Bauform installed in a scratch profile."""

import base64
import io
import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

from lxml import etree

from support.drawing import CHECKOUT, root_of

PROGRAMS = ("inkscape", "xvfb-run", "xdotool")
_TAGS = itertools.count()


def embedded(image, kind="PNG", **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return f"data:image/{kind.lower()};base64,{base64.encodebytes(buffer.getvalue()).decode()}"


class Host:
    def __init__(self, profile):
        self.profile = Path(profile)
        self.extension = self.profile / "extensions" / "bauform"
        # The installed engine must stand on its own, with the kernels that the installer compiled.
        inherited = {name: value for name, value in os.environ.items() if name not in ("NUMBA_CACHE_DIR", "PYTHONPATH")}
        self.environment = inherited | {"INKSCAPE_PROFILE_DIR": str(profile), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        # Inkscape finds its Python on PATH, where a test environment may hide the system's.
        self.environment["PATH"] = os.pathsep.join((os.defpath, os.environ["PATH"]))

    def install(self, *options):
        command = [sys.executable, CHECKOUT / "install.py", *options]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def set_parameters(self, action, parameters):
        group = etree.Element("group", id="extensions")
        for name, value in parameters.items():
            group.set(f"org.bauform.{action}.{name}", str(value).lower() if isinstance(value, bool) else str(value))
        root = etree.Element("inkscape", version="1")
        root.append(group)
        (self.profile / "preferences.xml").write_bytes(etree.tostring(root))

    def on_screen(self, *command, timeout=120):
        """A timeout usually means that an error dialog is open."""
        arguments = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", *map(str, command)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(arguments, env=self.environment, start_new_session=True, **pipes) as process:
            try:
                return process.communicate(timeout=timeout)[0]
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGTERM)
                raise

    def act(self, document, *actions):
        """Runs Inkscape's actions on a file, and returns what they printed."""
        tag = f"--app-id-tag=t{os.getpid()}x{next(_TAGS)}"
        return self.on_screen("inkscape", "--batch-process", tag, f"--actions={';'.join(actions)}", document)

    def edit(self, document, *actions):
        """The file that Inkscape saves after some actions."""
        result = document.with_name(f"{document.stem}-{next(_TAGS)}.svg")
        self.act(document, *actions, f"export-filename:{result}", "export-do")
        return result

    def apply(self, action, document, ids, parameters=None, then=()):
        self.set_parameters(action, parameters or {})
        return self.edit(document, f"select-by-id:{ids}", f"org.bauform.{action}.noprefs", *then)

    def bridge(self, document, ids, parameters=None, environment=None):
        """Calls the script as Inkscape does, which is the way to read its messages."""
        options = [*(f"--id={name}" for name in ids), *(f"--{k}={v}" for k, v in (parameters or {}).items())]
        variables = self.environment | {"PYTHONPATH": "/usr/share/inkscape/extensions"} | (environment or {})
        command = ["python3", "bauform_bridge.py", *options, document]
        return subprocess.run(command, cwd=self.extension, env=variables, capture_output=True, text=True, timeout=120)


def by_id(drawing, name):
    return next(iter(root_of(drawing).xpath("//*[@id=$name]", name=name)), None)
