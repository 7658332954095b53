import contextlib
import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import settings
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.hosts import find_chromium, launch_chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)

PLAYWRIGHT = [sys.executable, "-m", "playwright"]
# One file for each widget runs by default. All other tests that need a browser are `long`.
QUICK_IN_A_BROWSER = ("test_tutor.py", "test_lessons.py", "test_practice.py", "test_diagram.py")


@pytest.fixture(scope="session")
def browser():
    driver = subprocess.run([*PLAYWRIGHT, "--version"], capture_output=True, text=True)
    if driver.returncode:
        pytest.skip(f"Playwright cannot start: {driver.stderr.strip()}")
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            install = [*PLAYWRIGHT, "install", "--no-shell", "chromium"]
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run(install, capture_output=True, timeout=300)
        try:
            chromium = launch_chromium(playwright)
        except Error:
            pytest.skip(
                "No Chromium: put one on PATH, or run `playwright install --with-deps chromium`."
            )
        yield chromium
        chromium.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright's event loop would upset the kernels of the others."""
    for item in items:
        if (
            "browser" in getattr(item, "fixturenames", ())
            and item.path.name not in QUICK_IN_A_BROWSER
        ):
            item.add_marker(pytest.mark.long)
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


def pytest_terminal_summary(terminalreporter):
    """One line for each thing that is missing, however many tests needed it."""
    skipped = terminalreporter.stats.get("skipped", [])
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.line(f"{count} skipped. {reason.removeprefix('Skipped: ')}")


def pytest_sessionfinish(session):
    """With CDTUTOR_NO_SKIPS set, as in CI, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CDTUTOR_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
