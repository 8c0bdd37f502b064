"""The server's peak memory under repeated large uploads.

python benchmarks/uploads.py

All of it runs on loopback. It needs Linux.
"""

import secrets

import docs_tables
from sessions import SENTENCE, App, shared_server
from speed.common import gigabytes
from ukx_core.ui.hosting.memory import upload_limit

REPEATS, VISITORS = 20, 80


def upload(app, folder):
    """Send a new table of nearly the largest size, and return whether it was kept."""
    line = f"{secrets.token_hex(4)} {SENTENCE * 20}\n"
    (path := folder / "answers.csv").write_text("text\n" + line * (upload_limit() // 1050))
    app.upload(path)
    return app.page.get_by_test_id("stAlert").count() == 0


def measure(browser, server):
    def row(what, outcomes):
        found = {
            "what": what,
            "kept": sum(outcomes),
            "refused": len(outcomes) - sum(outcomes),
            "peak so far, GB": gigabytes("VmHWM", server.process.pid),
        }
        print(found, flush=True)
        return found

    app, outcomes = App(browser, server.url), []
    app.ranking.first.wait_for()
    yield row("the first page", [])
    for _ in range(REPEATS):
        app.go("Collection")
        outcomes.append(upload(app, server.folder))
        app.go("Explore")
    yield row(f"one visitor, {REPEATS} times in one tab", outcomes)
    outcomes = []
    for _ in range(REPEATS):
        app.page.goto(f"{server.url}/Collection")
        app.settle()
        outcomes.append(upload(app, server.folder))
    yield row(f"the same visitor, {REPEATS} times after a reload", outcomes)
    others = (App(browser, server.url, "Collection") for _ in range(VISITORS))
    outcomes = [upload(other, server.folder) for other in others]
    yield row(f"{VISITORS} more visitors, whose tabs stay open", outcomes)


if __name__ == "__main__":
    with shared_server() as (chromium, running):
        rows = list(measure(chromium, running))
    print(docs_tables.markdown(rows))
