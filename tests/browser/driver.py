"""Start the app, and use it as a visitor does."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

TOKEN = "the-owners-secret"


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "ukx_core"), **variables):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self.folder = f"http://127.0.0.1:{port}", folder
        self.command = [*command, "app", "--port", str(port)]
        self.variables = {"STREAMLIT_SERVER_HEADLESS": "true", "UKX_RUNS_DIR": str(folder / "runs")}
        self.variables |= {"UKX_TOKEN": TOKEN} | variables

    def by_streamlit(self, file):
        """Start it as a host does, on loopback behind its proxy."""
        port = self.command[-1]
        self.command = [sys.executable, "-m", "streamlit", "run", file, "--server.port", port]
        return self

    def __enter__(self):
        self.process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=os.environ | self.variables,
            stdout=subprocess.PIPE,
            text=True,
        )
        for _ in range(600):
            with suppress(OSError), urllib.request.urlopen(f"{self.url}/_stcore/health"):
                return self
            assert self.process.poll() is None, "the server has stopped"
            time.sleep(0.1)
        self.process.kill()
        raise TimeoutError("the server did not start")

    def printed_link(self):
        return next(word for line in self.process.stdout for word in line.split() if "://" in word)

    def restart(self):
        self.__exit__()
        self.__enter__()

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()


class App:
    def __init__(
        self, browser, url, path="", width=1280, height=1400, scheme=None, token=TOKEN, **options
    ):
        """With the server's token it is the owner's browser."""
        size = {"width": width, "height": height}
        self.page = browser.new_context(viewport=size, color_scheme=scheme, **options).new_page()
        self.page.set_default_timeout(60_000)
        self.script_errors, self.outside_requests = [], []
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.page.on("dialog", lambda dialog: self.script_errors.append("a user's script ran"))

        def check(request):
            if not request.url.startswith((url, "data:", "blob:", "about:")):
                self.outside_requests.append(request.url)

        self.page.on("request", check)
        if token and url.startswith("http"):
            self.show_token(url, token)
        self.page.goto(f"{url}/{path}")
        if url.startswith("http"):
            self.page.locator(".st-key-navigation").wait_for()
            self.settle()

    def show_token(self, url, token=TOKEN):
        self.page.request.get(f"{url}/?token={token}", max_redirects=0)

    def settle(self):
        self.page.wait_for_timeout(400)
        self.page.locator("[data-test-script-state=notRunning]").wait_for(timeout=180_000)
        self.page.wait_for_timeout(100)

    def _use(self, locator):
        locator.click()
        self.settle()

    def go(self, name):
        self._use(self.page.locator(".st-key-navigation").get_by_role("link", name=name))

    def press(self, name):
        self._use(self.page.get_by_role("button", name=name, exact=True).first)

    def click(self, text):
        self._use(self.page.get_by_text(text, exact=False).first)

    def tab(self, name):
        self._use(self.page.get_by_role("radio", name=name))

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self._use(self.page.get_by_role("option", name=option).first)
        if box.count() and box.get_attribute("aria-expanded") == "true":
            self.page.keyboard.press("Escape")

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label).first
        box.fill(text)
        box.blur()
        self.settle()

    def paste(self, text):
        self.type("Paste your text", text)

    def paste_at_the_cursor(self, text):
        """Through the clipboard, into whatever the box holds. The text is not yet sent."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.box.click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")

    def reload(self):
        self.page.reload()
        self.page.locator(".st-key-navigation").wait_for()
        self.settle()

    def shows(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        expect(box).to_have_value(option)

    def textbox(self, label):
        return self.page.get_by_role("textbox", name=label, include_hidden=True).first

    @property
    def box(self):
        return self.textbox("Paste your text")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def slider(self, label):
        return self.page.get_by_role("slider", name=label).first

    def slide(self, label, key):
        self.slider(label).press(key)
        self.settle()

    def grab(self, label):
        """Press the slider's thumb, once its stops have arrived."""
        slider = self.slider(label)
        slider.locator("xpath=parent::*[@data-ready]").wait_for()
        slider.scroll_into_view_if_needed()
        self.drag(label, float(slider.evaluate("input => input.style.getPropertyValue('--share')")))
        self.page.mouse.down()

    def drag(self, label, share):
        box, thumb = self.slider(label).bounding_box(), 14
        x = box["x"] + thumb / 2 + share * (box["width"] - thumb)
        self.page.mouse.move(x, box["y"] + box["height"] / 2)

    def value(self, label):
        return float(self.slider(label).get_attribute("aria-valuetext"))

    def download(self, label):
        with self.page.expect_download() as download:
            self.page.get_by_test_id("stDownloadButton").filter(has_text=label).first.locator(
                "button"
            ).click()
        return Path(download.value.path()).read_bytes()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def sees_heatmap_of(self, text):
        expect(self.page.locator(".text")).to_have_js_property("textContent", text)
        assert self.page.locator(".text").inner_text() == text

    @property
    def ranking(self):
        return self.page.locator("table.ranking .name")

    @property
    def graph(self):
        """The graph's frame, once it is drawn."""
        self.page.frame_locator("iframe").locator("#graph[data-drawn]").wait_for()
        return self.page.locator("iframe").element_handle().content_frame()
