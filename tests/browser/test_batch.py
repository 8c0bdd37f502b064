import json
import shutil

from playwright.sync_api import expect

from helpers import EMBEDDED, FIXTURES


def example(app):
    return app.page.locator(".st-key-example")


def test_run_the_embedded_collection_and_open_an_error_in_explore(visit):
    app = visit("Batch", token=None)  # A visitor's model output is not in the cache, so it is slow.
    app.type("Documents", "5")
    app.press("Run")
    app.sees("Cancel")
    app.go("Explore")
    app.go("Batch")
    app.page.reload()
    app.wait_for_the_run()
    app.sees("Candidate ceiling")

    app.choose("Sliders of", "joint")
    row = app.page.locator(".st-key-batch-scores tbody tr").last
    app.slide("Edge threshold", "End")
    expect(row).to_contain_text("joint beta=1.0")
    app.press("Reset sliders")

    app.page.locator(".st-key-causes [data-pick]").first.click()
    expect(example(app)).to_contain_text("marine ecology (gold)")
    expect(example(app)).to_contain_text("✕ Missed. Not in the text")
    app.press("Open in Explore with fusion")
    app.sees("marine ecology: Not in the text")
    app.sees_heatmap_of(EMBEDDED.documents[0].text)
    expect(app.page.locator(".text .gold").first).to_be_visible()

    app.go("Batch")
    app.tab("Sweeps")
    app.press("Sweep")
    expect(app.page.locator(".st-key-sweep")).to_contain_text("F1@15")
    app.tab("Ablations")
    app.press("AGRank Table 3: graph parts")
    app.sees("without stemming")
    app.tab("Tuning")
    app.press("Tune")
    app.sees("5-fold cross-validation")
    app.choose("Sliders of", "fusion")
    app.press("Learn")
    app.sees("cross-validation on 5 documents")
    app.click("Signatures and exports")
    assert b"\\toprule" in app.download("LaTeX")
    assert json.loads(app.download("JSON"))[0]["documents"] == 5


def test_own_files_a_failing_document_and_an_unfinished_run(visit, server, tmp_path):
    app = visit("Batch")
    app.choose("Dataset", "your own files")
    table = tmp_path / "mine.csv"
    table.write_text(
        "ID;Abstract;Keywords\n<b>a</b>;\u200b;light\nb;Solar panels work.;solar panel\nc;Sand.;\n",
        "utf-8",
    )
    app.upload(table)
    app.sees("mine.csv: 3 documents")
    app.press("Run")
    expect(app.page.locator(".st-key-failures tbody tr").first).to_contain_text(
        "<b>a</b>The text is empty"
    )
    app.wait_for_the_run()
    app.sees("The scores leave out 1 of 3 documents")

    unfinished = server.folder / "runs" / "unfinished"
    shutil.copy(FIXTURES / "plan-v1.json", unfinished)
    shutil.copy(FIXTURES / "run-v1.json", unfinished.parent)
    app.page.reload()
    app.press("Resume")
    app.sees("fixture.jsonl under standard")
    app.wait_for_the_run()
    assert list(unfinished.glob("*.json")) == []

    app.tab("Saved runs")
    for data in ("fixture.jsonl", "mine.csv"):
        app.view("saved-runs").get_by_role("cell", name=data, exact=True).last.click()
    app.press("Reopen")
    app.sees("A paired test needs two runs on the same documents")
