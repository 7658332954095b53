import pytest

from tests.browser.hosts import AXE, jupyterlab


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """JupyterLab. `with lab.open() as notebook` gives a test a kernel of its own."""
    with jupyterlab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def shared_notebook(lab):
    with lab.open() as opened:
        yield opened


@pytest.fixture
def notebook(shared_notebook):
    """A notebook that the tests take turns in. No request may leave loopback."""
    shared_notebook.errors.clear()
    yield shared_notebook
    assert shared_notebook.outside_requests == []
    assert [error for error in shared_notebook.errors if "blob:" in error] == []


@pytest.fixture(params=["Light", "Dark"])
def themed_notebook(notebook, request):
    """The notebook in each theme, with axe-core at hand."""
    if not AXE.exists():
        pytest.skip("No axe-core: run `npm ci` in js/.")
    notebook.set_theme(request.param)
    yield notebook
    notebook.set_theme("Light")
