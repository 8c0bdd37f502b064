"""The wiring between the pages and the one state, on the paths where work is easily lost."""

import csv
import io

from playwright.sync_api import expect

from helpers import SAMPLE, phrases

STORM = "A winter storm closed the harbour. The storm surge flooded the fish market."
BEES = "Bees visit apple orchards in spring, when cold rain keeps other insects away."


def test_typing_outlasts_a_reload_and_back_and_forward(visit):
    app = visit("Graph?ranker=tfidf")
    app.go("Explore")
    app.tab("Gold")
    app.textbox("Gold phrases").fill("coral reefs")
    app.reload()
    expect(app.textbox("Gold phrases")).to_have_value("coral reefs")
    app.click("Steer and filter")
    app.textbox("Block list").fill("divers")
    app.reload()
    expect(app.textbox("Block list")).to_have_value("divers")
    app.box.fill(STORM)
    app.page.go_back()
    expect(app.ranking).to_have_text(phrases(STORM, ranker="tfidf"))
    app.page.go_forward()
    expect(app.box).to_have_value(STORM)
    app.shows("Your texts and the samples", "A winter storm closed the harbour. The…")
    expect(app.textbox("Block list")).to_have_value("")
    app.press("Undo")
    expect(app.textbox("Gold phrases")).to_have_value("coral reefs")


def test_an_older_history_entry_does_not_overwrite_newer_choices(visit, server):
    app = visit("?ranker=joint")
    app.go("Graph")
    app.slide("Edge threshold", "End")
    app.page.locator("table.ranking tbody tr").first.click()
    expect(app.page.locator("table.ranking tr.selected")).to_have_count(1)
    app.settle()
    app.page.goto(f"{server.url}/_stcore/health")
    app.page.evaluate("history.go(-2)")
    expect(app.box).to_have_value(SAMPLE)
    expect(app.slider("Edge threshold")).to_have_value("1")
    expect(app.page.locator("table.ranking tr.selected")).to_have_count(1)


def test_a_second_file_leaves_the_edit_of_the_first_alone(visit, tmp_path):
    app = visit("?ranker=tfidf")
    app.upload(("storm.txt", STORM.encode()))
    app.add_to_the_text(" Boats sank.")
    app.upload(("bees.txt", BEES.encode()))
    expect(app.box).to_have_value(BEES)
    app.press("Undo")
    expect(app.box).to_have_value(f"{STORM} Boats sank.")


def test_batch_marks_old_results_and_keeps_a_good_file_when_a_bad_one_is_refused(visit):
    app = visit("Batch", token=None)  # The owner would find the form of another test's results.
    app.choose("Dataset", "your own files")
    app.upload(("good.csv", f'text,keywords\n{STORM},storm surge\n"{BEES}",bees\n'.encode()))
    app.press("Run")
    app.sees("good.csv under standard")
    app.wait_for_the_run()
    app.choose("First system", "agrank")
    app.tab("Documents")
    app.press("Open in Explore with agrank")
    app.shows("Ranker", "agrank")
    app.go("Batch")
    app.shows("First system", "agrank")
    app.tab("Sweeps")
    app.press("Sweep")
    app.sees("on 2 documents of good.csv")
    app.wait_for_the_run()

    app.upload(("bad.csv", b"text,keywords\nNo labels here.,\n"))
    app.sees("has no gold keyphrases")
    app.sees("Run still uses good.csv")
    expect(app.page.get_by_text("out of date")).to_have_count(0)
    app.press("Remove")
    expect(app.page.get_by_text("out of date: you have changed the data")).to_have_count(2)
    app.press("Run")
    app.sees("Upload a labelled collection first")


def test_a_limit_stays_in_view_until_it_is_lifted(visit):
    app = visit("Batch", token=None)
    limit = app.page.get_by_role("spinbutton", name="Documents")
    limit.fill("3")
    app.page.keyboard.press("Enter")
    app.choose("Dataset", "your own files")
    app.reload()
    expect(limit).to_have_value("3")
    app.type("Documents", "")
    app.reload()
    expect(limit).to_have_value("")


def test_collection_keeps_its_upload_and_its_corrections(visit):
    app = visit("Collection?ranker=firstphrases")
    app.upload(("two.csv", f'text\n{STORM}\n"{BEES}"\n'.encode()))
    app.press("Extract keyphrases")
    app.tab("Mark documents")
    app.mark("Reject", "harbour")
    app.tab("Themes")
    app.page.locator(".st-key-documents tbody tr").first.click()
    expect(app.box).to_have_value(STORM)
    app.add_to_the_text(" Boats sank.")
    app.go("Collection")
    app.reload()
    app.press("Extract keyphrases")
    app.sees("two.csv, by firstphrases")
    row = app.page.locator(".st-key-documents tbody tr").first
    expect(row).to_contain_text("winter storm")
    expect(row).not_to_contain_text("harbour")


def test_the_exports_agree_with_each_other_and_say_how_they_follow_the_marks(visit, tmp_path):
    def exported():
        rows = csv.DictReader(io.StringIO(app.download("CSV").decode("utf-8-sig")))
        (tmp_path / "explorer.html").write_bytes(app.download("Explorer"))
        explorer = app.page.context.new_page()
        explorer.goto((tmp_path / "explorer.html").as_uri())
        return [row["text"] for row in rows], explorer.locator(".name").all_inner_texts()

    app, shown = visit("?ranker=tfidf"), phrases(SAMPLE, ranker="tfidf")
    app.mark("Reject", shown[0])
    app.tab("Export")
    app.sees("leave out the rows that you crossed")
    assert exported() == (shown[1:], shown[1:])
    app.click("Apply my marks")
    app.sees("the same rows as the table")
    assert exported() == (shown, shown)
