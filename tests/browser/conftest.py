import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from browser.driver import App, Server, launch_chromium

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(playwright):
    if not (path := shutil.which("firefox") or shutil.which("firefox-esr")):
        pytest.skip("needs Firefox on PATH")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        try:
            browser.new_context().close()
        except Error as error:
            pytest.skip(f"this Playwright cannot drive Firefox {browser.version}: {error.message}")
        yield browser


@pytest.fixture(params=["chromium", "firefox"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def server(tmp_path_factory, _own_folders):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def visit(chromium, server):
    """Opens pages. Each must end with no fault on either side, and no outside request."""
    opened, servers = [], []

    def open_page(path="", at=server, browser=chromium, **options):
        opened.append(App(browser, at.url, path, **options))
        servers.extend([at] if isinstance(at, Server) else [])
        return opened[-1]

    yield open_page
    for app in opened:
        exceptions = app.page.get_by_test_id("stException").all_inner_texts()
        app.page.context.close()
        assert (exceptions, app.script_errors, app.outside_requests) == ([], [], [])
    assert not "".join(each.new_faults() for each in servers)
