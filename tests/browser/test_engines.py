"""A class brings Firefox and Safari: each widget works there, in JupyterLab and on the site."""

import pytest

from tests.browser.engines import Window, firefox, webkit
from tests.browser.hosts import COUNT_BLUE, jupyterlab, write_notebook
from tests.site.conftest import site  # noqa: F401
from tests.site.visiting import Server

pytestmark = [
    pytest.mark.long,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium, of its own call.
]


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["Firefox", "WebKit"])
def window(request):
    with request.param() as driver:
        yield Window(driver)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(None, tmp_path_factory.mktemp("engines")) as running:
        yield running


def show(window, lab, code):
    name = f"{window.driver.name}-{abs(hash(code))}"
    write_notebook(lab.folder / f"{name}.ipynb", f"import cdtutor as ct\n{code}")
    window.driver.get(f"{lab.address}/lab/workspaces/{name}/tree/{name}.ipynb?token={lab.token}")
    context = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    window.until(f"return {context}?.session?.kernel?.connectionStatus === 'connected'")
    window.driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")


def use_the_tutor(window):
    window.find(".cdt-widget", "1.049")
    window.type("Significance level", "0.03")
    window.find(".cdt-widget .cdt-diagram", "CD = 1.124")
    window.press("Friedman")
    fraction = window.find(".cdt-widget mfrac", "12")
    top, bottom = window.until(
        "return [...arguments[0].children].map(part => part.getBoundingClientRect().top)", fraction
    )
    assert bottom > top + 8
    assert window.driver.execute_script("return document.fonts.check('16px cdtutor-math')")


def test_the_tutor(window, lab):
    show(window, lab, "ct.Tutor()")
    use_the_tutor(window)
    assert window.until("return !document.querySelector('.cdt-sideways')"), "a column is cut off"


def test_a_lesson_with_a_plot(window, lab):
    show(window, lab, "ct.Lesson('twenty-vs-eighty')")
    window.press("Skip to the answer")
    assert window.until(f"return ({COUNT_BLUE})(arguments[0]) > 100", window.find(".cdt-canvas"))


def test_practice(window, lab):
    show(window, lab, "ct.Practice(ct.example('twenty'))")
    window.type("Chi-squared", "49,5")
    assert window.find(".cdt-widget", "✓ correct")


def test_the_site(window, site):  # noqa: F811
    with Server(site) as server:
        window.driver.get(server.address)
        use_the_tutor(window)
        window.driver.get("about:blank")
