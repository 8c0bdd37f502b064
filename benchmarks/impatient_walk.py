"""A long walk of an impatient visitor, on a desktop and on a phone. It fails if any action is lost.

python benchmarks/impatient_walk.py                  2,000 actions
python benchmarks/impatient_walk.py ACTIONS SEED     another walk, which is only printed
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import docs_tables

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from browser.driver import App, Server, launch_chromium
from browser.impatient import DESKTOP, PHONE, ImpatientVisitor

ACTIONS, BETWEEN_FULL_CHECKS = 2_000, 125


def walk(browser, server, name, device, actions, seed):
    app = App(browser, server.url, token=None, **device)
    visitor = ImpatientVisitor(app, seed, is_phone=device is PHONE)
    while len(visitor.done) < actions:
        visitor.walk(min(len(visitor.done) + BETWEEN_FULL_CHECKS, actions))
        print(name, len(visitor.done), "actions", flush=True)
    assert (app.script_errors, server.new_faults()) == ([], "")
    app.page.context.close()
    print(dict(visitor.counts))
    return {
        "device": name,
        "actions": len(visitor.done),
        "reloads": visitor.counts["reload"],
        "presses": visitor.hand.presses,
        "presses whose target had moved": visitor.hand.swallowed,
    }


if __name__ == "__main__":
    actions, seed = map(int, sys.argv[1:] or (ACTIONS, 0))
    expect.set_options(timeout=30_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        rows = [
            walk(browser, server, name, device, actions // 2, seed + number)
            for number, (name, device) in enumerate({"desktop": DESKTOP, "phone": PHONE}.items())
        ]
    print(rows)
    if len(sys.argv) == 1:
        print(docs_tables.markdown(rows))
