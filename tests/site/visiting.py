"""A built site on a plain file server, and a visitor to it."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.browser.hosts import WIDGET, Tab

SUBFOLDER = "/~someone/my%20class/"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def alpha_field(tutor):
    return tutor.get_by_label("Significance level", exact=True)


class Server:
    """Serves `folder` in a sub-folder, with no special headers and no compression."""

    def __init__(self, folder):
        self.folder, self.is_up, self.sent = folder, True, {}
        self.python_may_load = threading.Event()
        self.python_may_load.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Handler, self))
        self._server.handle_error = lambda *_: None  # A closed page breaks off its downloads.
        self.address = f"http://127.0.0.1:{self._server.server_port}{SUBFOLDER}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.python_may_load.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *arguments):
        self.site = site
        super().__init__(*arguments, directory=site.folder)

    def do_GET(self):
        if self.site.is_up:
            if "wasm" in self.path:
                self.site.python_may_load.wait()
            super().do_GET()

    def translate_path(self, path):
        inside = path.startswith(SUBFOLDER)
        return super().translate_path(path.removeprefix(SUBFOLDER) if inside else "/outside")

    def copyfile(self, source, outputfile):
        content = source.read()
        name = urlsplit(self.path).path.removeprefix(SUBFOLDER)
        self.site.sent[name] = self.site.sent.get(name, 0) + len(content)
        outputfile.write(content)

    def log_message(self, *_):
        pass


class Visitor(Tab):
    def __init__(self, browser, address, width=1366, height=768, **options):
        super().__init__(browser, width, height, **options)
        self.address = address
        self.context.set_default_timeout(90_000)

    @property
    def widget(self):
        return self.page.locator(f"{WIDGET}:visible")

    def go(self, fragment=""):
        """Returns the widget there. Python is not started again unless the page was elsewhere."""
        self.page.goto(f"{self.address}#{fragment}")
        return self.widget

    def wait_for_python(self):
        self.widget.wait_for()
        self.page.locator("#progress").wait_for(state="hidden")

    def download(self, button):
        with self.page.expect_download() as waiting:
            button.click()
        return waiting.value.path().read_bytes()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.close()
        assert failure or (self.outside_requests, self.errors) == ([], [])
