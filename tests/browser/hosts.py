"""Real notebook hosts on loopback, driven through Chromium."""

import contextlib
import itertools
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import nbformat

WIDGET = ".cdt-widget"
AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"

_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium(playwright):
    """A Chromium on PATH, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


def write_notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), path)


class Server(str):
    """Its address."""

    def __new__(cls, address, process):
        server = super().__new__(cls, address)
        server.process = process
        return server


@contextlib.contextmanager
def serve(folder, *arguments):
    """Run `python -m ...` on a free port, with settings of its own; yields a Server."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home = folder / ".home"
    for name, settings in _SETTINGS.items():
        path = home / f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME")
    environment = os.environ | dict.fromkeys(folders, str(home))
    command = [sys.executable, "-m", *arguments, f"--port={port}"]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + 90
        while server.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        else:
            raise RuntimeError(f"{arguments[0]} did not start:\n{(home / 'log').read_text()}")
        yield Server(f"http://127.0.0.1:{port}", server)
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def jupyter_arguments(token):
    return [
        "--no-browser",
        "--ip=127.0.0.1",
        "--allow-root",
        f"--IdentityProvider.token={token}",
        "--ServerApp.port_retries=0",
    ]


class Tab:
    """A page that aborts and records every request that is not to loopback."""

    def __init__(self, browser, width=1280, height=1100, **options):
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        self.context.set_default_timeout(30_000)
        self.outside_requests, self.errors = [], []
        self.context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", self._abort)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))

    def _abort(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def paste(self, text):
        """Paste into whatever has the focus, through the real clipboard."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def accessibility_faults(self, widget):
        """What axe-core finds against WCAG 2.2 AA. It comes with `npm ci` in js/."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
        found = widget.evaluate("(el, tags) => axe.run(el, {runOnly: tags})", tags)
        return [
            (fault["id"], node["html"][:160], node["failureSummary"])
            for fault in found["violations"]
            for node in fault["nodes"]
        ]

    def close(self):
        self.context.close()


class Notebook(Tab):
    """One notebook, open in JupyterLab or Notebook 7 with its kernel ready."""

    def visit(self, url):
        self.page.goto(url)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
                const kernel = context?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def show(self, code, again=False):
        """Run the code in a new first cell, or `again` in the same one; gives its first widget."""
        self.command("notebook:clear-all-cell-outputs")
        self.page.locator(WIDGET).first.wait_for(state="detached")
        self.page.evaluate(
            """([code, again]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                if (!again) {
                    notebook.model.sharedModel.insertCell(0, {cell_type: "code"});
                    notebook.model.sharedModel.deleteCell(1);
                }
                notebook.activeCellIndex = 0;
                notebook.activeCell.model.sharedModel.setSource(code);
            }""",
            [f"import cdtutor as ct\n{code}", again],
        )
        self.command("notebook:run-cell")
        widget, error = self.page.locator(WIDGET).first, self.error_outputs().first
        widget.or_(error).first.wait_for()
        assert not error.count(), error.inner_text()
        return widget

    def error_outputs(self):
        return self.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')

    def run(self, code):
        """Run code in the kernel, outside any cell, and return what it prints."""
        printed, error = self.page.evaluate(
            """async code => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const future = kernel.requestExecute({code, store_history: false});
                let printed = "";
                future.onIOPub = ({content}) => { printed += content.text ?? "" };
                const {content} = await future.done;
                return [printed, content.ename ? `${content.ename}: ${content.evalue}` : null];
            }""",
            code,
        )
        assert error is None, error
        return printed.strip()

    def value(self, expression):
        """The value of a Python expression in the kernel, by way of JSON."""
        return json.loads(self.run(f"import json; print(json.dumps({expression}))"))

    def set_theme(self, name):
        """Light or Dark."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_function(f'document.body.dataset.jpThemeName === "JupyterLab {name}"')
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


class Lab:
    """A running JupyterLab."""

    def __init__(self, browser, folder, address, token):
        self.browser, self.folder, self.address, self.token = browser, folder, address, token
        self._numbers = itertools.count()

    @contextlib.contextmanager
    def open(self, name=None, **options):
        """Open a notebook of the folder, or a new one, in a workspace of its own."""
        number = next(self._numbers)
        if name is None:
            name = f"scratch-{number}.ipynb"
            write_notebook(self.folder / name, "", "")
        notebook = Notebook(self.browser, **options)
        try:
            notebook.visit(
                f"{self.address}/lab/workspaces/w{number}/tree/{name}?token={self.token}"
            )
            notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
            yield notebook
        finally:
            notebook.close()
            self._shut_down(name)

    def _shut_down(self, name):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.address}/api/sessions?token={self.token}") as reply:
            sessions = json.load(reply)
        for session in sessions:
            if session["path"] == name:
                url = f"{self.address}/api/sessions/{session['id']}?token={self.token}"
                opener.open(urllib.request.Request(url, method="DELETE")).close()


@contextlib.contextmanager
def jupyterlab(browser, folder):
    token = secrets.token_hex(8)
    arguments = [
        *jupyter_arguments(token),
        "--LabApp.expose_app_in_browser=True",
        f"--LabApp.app_settings_dir={files('cdtutor') / 'assets/lab'}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with serve(folder, "jupyterlab", *arguments) as address:
        yield Lab(browser, folder, address, token)


COUNT_BLUE = """function count(node) {
    let blue = 0;
    for (const child of [...node.children, ...(node.shadowRoot?.children ?? [])]) {
        blue += count(child);
    }
    if (!(node instanceof HTMLCanvasElement) || !node.width) return blue;
    const {data} = node.getContext("2d").getImageData(0, 0, node.width, node.height);
    for (let i = 0; i < data.length; i += 4) {
        blue += data[i + 2] > data[i] + 60 && data[i + 3] > 60;
    }
    return blue;
}"""


def expect_plots_drawn(lesson):
    """Every plot's canvas must have the accent's blue on it, which only data is drawn in."""
    plots = lesson.locator(".cdt-canvas")
    plots.first.wait_for()
    for plot in plots.all():
        handle = plot.element_handle()
        lesson.page.wait_for_function(
            f"plot => ({COUNT_BLUE})(plot) > 100", arg=handle, polling=100
        )
