import subprocess
import sys


def bauform(*arguments, **options):
    command = [sys.executable, "-m", "bauform", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def succeeds(*arguments, **options):
    run = bauform(*arguments, **options)
    assert run.returncode == 0, run.stderr
    return run


def complaint_of(*arguments):
    """The one line that a failing command prints."""
    run = bauform(*arguments)
    assert run.returncode != 0
    (line,) = run.stderr.splitlines()
    return line
