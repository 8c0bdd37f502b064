import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.driver import App, Server

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        path = os.environ.get("UKX_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory, _own_folders):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def visit(chromium, server):
    """Opens pages. Each must end with no exception, no script error and no outside request."""
    opened = []

    def open_page(path="", at=server, **options):
        opened.append(App(chromium, at.url, path, **options))
        return opened[-1]

    yield open_page
    for app in opened:
        exceptions = app.page.get_by_test_id("stException").all_inner_texts()
        app.page.context.close()
        assert (exceptions, app.script_errors, app.outside_requests) == ([], [], [])
