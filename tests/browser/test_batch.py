import json
import shutil

from playwright.sync_api import expect

from helpers import EMBEDDED, FIXTURES


def finished(app):
    expect(app.page.get_by_role("button", name="Run", exact=True)).to_be_enabled(timeout=240_000)
    app.settle()


def example(app):
    return app.page.locator(".st-key-example")


def test_run_the_embedded_collection_and_open_an_error_in_explore(visit):
    app = visit("Batch")
    app.page.get_by_role("spinbutton", name="Documents").fill("5")
    app.page.keyboard.press("Enter")
    app.press("Run")
    app.sees("Cancel")
    app.go("Explore")
    app.go("Batch")
    app.page.reload()
    finished(app)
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
    table.write_text("ID;Abstract;Keywords\n<b>a</b>;;light\nb;Solar panels work.;solar panel\n")
    app.page.locator("[data-testid=stMain] input[type=file]").set_input_files(table)
    app.sees("mine.csv: 2 documents")
    app.press("Run")
    expect(app.page.locator(".st-key-failures tbody tr").first).to_contain_text(
        "<b>a</b>The text is empty."
    )
    finished(app)

    unfinished = server.folder / "runs" / "unfinished"
    shutil.copy(FIXTURES / "plan-v1.json", unfinished)
    shutil.copy(FIXTURES / "run-v1.json", unfinished.parent)
    app.page.reload()
    app.press("Resume")
    app.sees("fixture.jsonl under standard")
    finished(app)
    assert list(unfinished.glob("*.json")) == []

    app.tab("Saved runs")
    app.choose("Saved runs", "run-v1")
    app.choose("Saved runs", "mine.csv")
    app.press("Reopen")
    app.sees("A paired test needs two runs on the same documents")
