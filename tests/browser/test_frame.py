"""The app inside a page of another site, as hosts of demos show it."""

import http.server
import threading

import pytest
from playwright.sync_api import expect


@pytest.fixture
def other_site(server):
    """localhost and 127.0.0.1 are different sites, and both count as secure without HTTPS."""

    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            frame = f'<iframe src="{server.url}{self.path}" width="1200" height="1300"></iframe>'
            self.wfile.write(frame.encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


def framed(visit, address):
    """In the owner's browser, with third-party cookies blocked."""
    page = visit("Collection").page.context.new_page()
    page.context.new_cdp_session(page).send(
        "Network.setCookieControls", {"enableThirdPartyCookieRestriction": True}
    )
    page.set_default_timeout(60_000)
    page.goto(address)
    return page, page.frame_locator("iframe").first


def test_in_a_frame_uploads_work_and_a_reload_keeps_the_run(visit, other_site):
    page, app = framed(visit, f"{other_site}/Collection?ranker=tfidf")
    expect(app.get_by_text("Visitor", exact=True).first).to_be_visible()
    table = {"name": "tides.csv", "mimeType": "text/csv", "buffer": b"text\nSpring tides rise.\n"}
    app.locator("[data-testid=stMain] input[type=file]").set_input_files(table)
    app.get_by_role("button", name="Extract keyphrases").click()
    expect(app.get_by_role("cell", name="Spring tides", exact=True)).to_be_visible()
    page.reload()
    expect(app.get_by_role("cell", name="Spring tides", exact=True)).to_be_visible()


def test_in_a_frame_a_reload_keeps_the_pasted_text(visit, other_site):
    page, app = framed(visit, f"{other_site}/?ranker=tfidf")
    box = app.get_by_role("textbox", name="Paste your text")
    expect(app.locator("table.ranking .name")).to_have_count(10)
    box.fill("Spring tides rise.")
    box.blur()
    expect(app.locator("table.ranking .name")).to_have_text(["Spring tides"])
    page.frames[1].wait_for_url("**/*text=*")
    page.reload()
    expect(box).to_have_value("Spring tides rise.")
