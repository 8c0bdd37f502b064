"""Start the app, and use it as a visitor does."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

TOKEN = "the-owners-secret"
SETTLED = """document.documentElement.dataset.ukx === "ready"
  && document.querySelector("[data-test-script-state=notRunning]")"""


def launch_chromium(playwright):
    """Without a browser on the machine, it is Playwright's own. The shell has half the cost."""
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=os.environ.get("UKX_CHROMIUM") or installed)


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "ukx_core"), **variables):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self.folder = f"http://127.0.0.1:{port}", folder
        self.command = [*command, "app", "--port", str(port)]
        self.variables = {"STREAMLIT_SERVER_HEADLESS": "true", "UKX_RUNS_DIR": str(folder / "runs")}
        self.variables |= {"UKX_TOKEN": TOKEN} | variables
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def new_faults(self):
        """Return what the server has logged since the last call, if a traceback is among it."""
        self.log.seek(0)
        logged = self.log.read()
        self.log.truncate(0)
        return logged if "Traceback" in logged else ""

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
            stderr=self.log,
            text=True,
        )
        for _ in range(600):
            with suppress(OSError), urllib.request.urlopen(f"{self.url}/_stcore/health"):
                return self
            assert self.process.poll() is None, f"the server has stopped: {self.new_faults()}"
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
        self,
        browser,
        url,
        path="",
        width=1280,
        height=1400,
        scheme=None,
        token=TOKEN,
        is_app=True,
        **options,
    ):
        """With the server's token it is the owner's browser. Without `is_app`, it gets files."""
        self.is_app = is_app and url.startswith("http")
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
        if token and self.is_app:
            self.show_token(url, token)
        self.page.goto(f"{url}/{path}")
        if self.is_app:
            self.settle()

    def show_token(self, url, token=TOKEN):
        self.page.request.get(f"{url}/?token={token}", max_redirects=0)

    def settle(self):
        """Wait until the page follows from all that was done, and Streamlit has tidied up."""
        ready = SETTLED if self.is_app else 'document.documentElement.dataset.ukx === "ready"'
        self.page.wait_for_function(ready, timeout=180_000)

    def _use(self, locator):
        locator.click()
        self.settle()

    def go(self, name):
        self._use(self.page.locator(".st-key-navigation").get_by_role("link", name=name))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self._use(self.button(name))

    def click(self, text):
        self._use(self.text(text))

    def tab(self, name):
        self._use(self.page.get_by_role("radio", name=name))

    def list(self, label):
        lists = self.page.get_by_role("combobox", name=label)
        return lists.and_(self.page.locator("select")).first

    def choose(self, label, option):
        """Take the option with this very label, or else the first that holds it."""
        options = self.list(label).locator("option:not([hidden])").filter(has_text=option)
        options.first.wait_for(state="attached")
        labels = options.all_text_contents()
        self.list(label).select_option(label=option if option in labels else labels[0])
        self.settle()

    def type(self, label, text):
        box = self.page.get_by_label(label).and_(self.page.locator("input, textarea")).first
        box.fill(text)
        box.blur()
        self.settle()

    def paste(self, text):
        """Paste over all that the box holds."""
        self.box.select_text()
        self.paste_from_the_clipboard(text)
        self.settle()

    def paste_from_the_clipboard(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")

    def paste_at_the_cursor(self, text):
        """Paste at the end of whatever the box holds, and do not wait for the server."""
        self.box.press("ControlOrMeta+End")
        self.paste_from_the_clipboard(text)

    def add_to_the_text(self, text):
        self.box.press("ControlOrMeta+End")
        self.page.keyboard.type(text)
        self.box.blur()
        self.settle()

    def upload(self, *files, label=None):
        """Each file is a path, or a name and its content."""
        chosen = [
            {"name": file[0], "mimeType": "application/octet-stream", "buffer": file[1]}
            if isinstance(file, tuple)
            else file
            for file in files
        ]
        inputs = self.page.get_by_test_id("stMain").locator("input[type=file]")
        (self.page.get_by_label(label) if label else inputs).first.set_input_files(chosen)
        self.settle()

    def mark(self, verb, phrase):
        self.press(f"{verb} {phrase}")
        expect(self.button(f"{verb} {phrase}")).to_have_attribute("aria-pressed", "true")

    def wait_for_the_run(self):
        expect(self.button("Run")).to_be_enabled(timeout=240_000)
        self.settle()

    def set_rankers(self, *names):
        for chip in self.page.locator(".st-key-rankers button").all()[::-1]:
            chip.press("Enter")
        for name in names:
            self.choose("Rankers", name)

    def view(self, key):
        return self.page.locator(f".st-key-{key}")

    def reload(self):
        self.page.reload()
        self.settle()

    def shows(self, label, option):
        expect(self.list(label).locator("option:checked")).to_have_text(option)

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

    def click_point(self, mark, across=0.5, down=0.5):
        """Point at a mark of a Plotly plot, click, and return the name that it showed."""
        mark.scroll_into_view_if_needed()
        box = mark.bounding_box()
        self.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        name = self.page.locator("ukx-plot .hovertext").text_content()
        self.page.mouse.down()
        self.page.mouse.up()
        self.settle()
        return name

    def drag_box(self, plot, share):
        """Drag a box over this share of a Plotly plot's width, from the left."""
        area = plot.locator(".nsewdrag")
        area.scroll_into_view_if_needed()
        box = area.bounding_box()
        self.page.mouse.move(box["x"] + 1, box["y"] + 1)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"], steps=4)
        self.page.mouse.up()
        self.settle()

    def value(self, label):
        return float(self.slider(label).get_attribute("aria-valuetext"))

    def download(self, label):
        with self.page.expect_download() as download:
            self.page.locator("button.download").filter(has_text=label).first.click()
        return Path(download.value.path()).read_bytes()

    def text(self, text):
        return self.page.get_by_text(text).filter(visible=True).first

    def sees(self, text):
        expect(self.text(text)).to_be_visible()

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
