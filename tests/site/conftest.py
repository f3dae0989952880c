"""A real Chromium on the built site, served from a port of this machine or opened from disk."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools.editions.pdf import chromium

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
WIDTHS = {"phone": 360, "desktop": 1280}


def pytest_generate_tests(metafunc):
    pages = sorted(p.stem for p in (ROOT / "book").iterdir() if p.suffix in (".ipynb", ".md"))
    choices = {
        "name": [*(f"book/{page}" for page in pages), "search"],
        "chapter": [f"book/{page}" for page in pages if page[:2].isdigit()],
        "width": list(WIDTHS),
    }
    for argument, values in choices.items():
        if argument in metafunc.fixturenames:
            metafunc.parametrize(argument, values)


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), "build the site first, with `make book`"
    return SITE


@pytest.fixture(scope="session")
def browser():
    if not (path := chromium()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium; set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def served(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(browser, site, served):
    """Open a page. The test fails if the page errs, lacks a file or asks another host."""
    problems, contexts = [], []

    def open_page(name, width="desktop", scheme="light", disk=False):
        base = f"{site.as_uri()}/" if disk else served
        context = browser.new_context(
            viewport={"width": WIDTHS[width], "height": 800}, color_scheme=scheme
        )
        contexts.append(context)
        context.set_default_timeout(15_000)

        def refuse(route):
            problems.append(f"request to {route.request.url}")
            route.abort()

        context.route(lambda url: not url.startswith(base), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda m: m.type in ("error", "warning") and problems.append(m.text))
        page.goto(f"{base}{name}.html")
        page.evaluate("document.fonts.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
