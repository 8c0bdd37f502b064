from playwright.sync_api import expect

from browser.driver import Server
from helpers import EMBEDDED, FIXTURES, SAMPLE, phrases

STORM = "A winter storm closed the harbour. The storm surge flooded the fish market."


def test_a_first_paste_replaces_the_sample_and_survives_an_immediate_change_of_page(visit):
    app = visit()
    app.paste_at_the_cursor(STORM)
    app.go("Graph")
    expect(app.ranking).to_have_text(phrases(STORM))
    app.go("Explore")
    app.paste_at_the_cursor(" More rain follows.")
    expect(app.box).to_have_value(f"{STORM} More rain follows.")
    app.reload()
    expect(app.box).to_have_value(f"{STORM} More rain follows.")


def test_a_reload_and_a_restart_keep_the_text_the_gold_and_the_pin_in_this_tab(visit, tmp_path):
    def all_is_there():
        expect(app.page.locator("div.text").first).to_have_text(STORM)
        expect(app.textbox("Gold phrases")).to_have_value("storm surge")
        app.sees("Pinned: tfidf")

    with Server(tmp_path) as server:
        app = visit("?ranker=tfidf", at=server)
        app.paste(STORM)
        app.press("Pin the present setting")
        app.choose("Ranker", "firstphrases")
        app.go("Compare")
        app.type("Gold phrases", "storm surge")
        app.reload()
        all_is_there()
        server.restart()
        expect(app.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        app.settle()
        app.page.locator(".phrase").first.click()
        app.sees("ranks")
        all_is_there()
        app.sees("open the new link that ukx has printed")
        app.show_token(server.url)
        app.reload()
        all_is_there()
        expect(app.page.get_by_text("open the new link")).to_have_count(0)

        assert "storm" not in app.page.url
        other = visit("Compare?" + app.page.url.partition("?")[2], at=server)
        other.sees("the text did not travel")
        other.sees("Pinned: tfidf")
        expect(other.page.locator("div.text").first).to_have_text(SAMPLE)


def holding(app, fixture):
    """Stored while the app is closed, since an open one may write over it."""
    home, stored = app.page.url.partition("?")[0], (FIXTURES / fixture).read_text()
    app.page.goto(f"{home}_stcore/health")
    app.page.evaluate("stored => sessionStorage.setItem('ukx', stored)", stored)
    app.page.goto(home)
    return app


def test_a_tab_of_format_version_1_opens(visit):
    app = holding(visit(), "tab-v1.json")
    expect(app.ranking).to_have_text(phrases(STORM, blocklist="harbour"))
    app.sees("1 of 1 gold")
    app.press("Undo")
    expect(app.box).to_have_value("An earlier text.")


def test_a_tab_of_format_version_2_opens(visit):
    app = holding(visit(), "tab-v2.json")
    expect(app.ranking).to_have_text(phrases(STORM, profile=FIXTURES / "profile-v1.json"))
    app.sees("Learn from 2 texts")
    expect(app.page.get_by_role("button", name="Reject harbour", pressed=True)).to_be_visible()


def test_a_tab_of_format_version_3_opens(visit):
    app = holding(visit(), "tab-v3.json")
    expect(app.ranking).to_have_text(phrases(STORM, ranker="joint", alpha=2, blocklist="harbour"))
    expect(app.textbox("Gold phrases")).to_have_value("storm surge")
    app.press("Undo")
    expect(app.textbox("Gold phrases")).to_have_value("")


def test_a_tab_of_format_version_4_opens(visit):
    app = holding(visit(), "tab-v4.json")
    expect(app.ranking).to_have_text(phrases(STORM, ranker="joint", preset="duc2001"))
    app.sees("1 of 1 gold")
    app.choose("Your texts and the samples", "Bees visit orchards.")
    expect(app.box).to_have_value("Bees visit orchards.")


def test_edits_keep_the_gold_and_the_lists_and_a_replacement_can_be_undone(visit):
    app = visit()
    app.paste(STORM)
    app.tab("Gold")
    app.type("Gold phrases", "storm surge")
    app.click("Steer and filter")
    app.type("Block list", "harbour")
    edited = f"{STORM} Boats sank."
    app.add_to_the_text(" Boats sank.")
    app.choose("Ranker", "tfidf")
    app.choose("Preset", "inspec")
    app.press("Reset sliders")
    kept = phrases(edited, ranker="tfidf", preset="inspec", blocklist="harbour")
    expect(app.ranking).to_have_text(kept)

    app.choose("Your texts and the samples", EMBEDDED.documents[2].text[:12])
    expect(app.box).to_have_value(EMBEDDED.documents[2].text)
    app.press("Undo")
    expect(app.box).to_have_value(edited)
    app.upload(("tides.txt", b"Spring tides are high."))
    expect(app.box).to_have_value("Spring tides are high.")
    app.press("Undo")
    expect(app.ranking).to_have_text(kept)
    expect(app.textbox("Gold phrases")).to_have_value("storm surge")
    expect(app.textbox("Block list")).to_have_value("harbour")


def test_cancelling_an_extraction_keeps_the_last_results(visit):
    app = visit("Collection?ranker=firstphrases", token=None)
    app.press("Try it on the samples")
    app.sees("The samples, by firstphrases")
    rows = "".join(f"Tide table {n} of the harbour lists {n} ferries.\n" for n in range(20_000))
    app.upload(("many.csv", f"text\n{rows}".encode()))
    app.press("Extract keyphrases")
    app.page.get_by_role("button", name="Cancel").click()
    app.sees("Cancelled.")
    app.sees("The samples, by firstphrases")
