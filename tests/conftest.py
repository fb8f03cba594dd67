import os
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings

from support import browser
from support.inkscape import PROGRAMS, Host

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A profile after a real `install.py --demo`. Its name holds what trips up scripts."""
    host = Host(tmp_path_factory.mktemp("host") / "my prófile")
    host.installation = host.install("--demo")
    assert host.installation.returncode == 0, host.installation.stdout + host.installation.stderr
    return host


def require(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        (pytest.fail if os.environ.get("BAUFORM_REQUIRE_HOST") else pytest.skip)(f"needs {', '.join(missing)}")


@pytest.fixture(scope="session")
def host(request):
    require(*PROGRAMS)
    return request.getfixturevalue("installed")


@pytest.fixture
def play(tmp_path):
    require(browser.PROGRAM)
    return lambda animation, seconds, side: browser.moments_of(animation, seconds, side, tmp_path)
