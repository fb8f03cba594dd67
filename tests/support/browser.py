"""Plays an animated SVG in Chromium."""

import html
import os
import subprocess

from PIL import Image

PROGRAM = "chromium"


def moments_of(animation, seconds, side, folder):
    """What it shows at each time, over white, in a square of `side` px."""
    markup = animation.read_text().partition("?>")[2]
    style = f"<style>body{{margin:0}}svg,iframe{{width:{side}px;height:{side}px;border:0;float:left}}</style>"
    script = "<script>s=document.querySelector('svg');s.pauseAnimations();s.setCurrentTime({})</script>"
    frames = (f'<iframe srcdoc="{html.escape(style + markup + script.format(each))}"></iframe>' for each in seconds)
    (page := folder / "player.html").write_text(style + "".join(frames))
    shot = folder / "player.png"
    options = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--hide-scrollbars"]
    options += [
        "--disable-background-networking",
        "--disable-component-update",
        "--no-first-run",
        "--disable-sync",
        "--disable-quic",
    ]
    options += [f"--user-data-dir={folder / 'browser'}", f"--window-size={side * len(seconds) + 500},{side + 300}"]
    # Chromium does not start as root with its sandbox on.
    options += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [PROGRAM, *options, "--virtual-time-budget=2000", f"--screenshot={shot}", page.as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    with Image.open(shot) as whole:
        return [whole.crop((at * side, 0, (at + 1) * side, side)) for at in range(len(seconds))]
