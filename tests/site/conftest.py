import shutil

import pytest

from cdtutor.cli import main
from tests.site.visiting import Server, Visitor


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a site, built once."""
    if not shutil.which("npm"):
        pytest.skip("No npm: install Node.js.")
    folder = tmp_path_factory.mktemp("site") / "www"
    assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture
def server(site):
    with Server(site) as running:
        yield running


@pytest.fixture
def newcomer(browser, server):
    """A visitor on a first visit."""
    with Visitor(browser, server.address) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def regular(browser, site):
    """One visitor whom a module's tests take turns with, since Python is slow to start."""
    with Server(site) as running, Visitor(browser, running.address) as visitor:
        yield visitor
