import csv
import io

from playwright.sync_api import expect

from collection_texts import survey, write_csv

HOSTILE = "</script><img src=x onerror=alert(1)>"


def extracted(visit, tmp_path):
    rows = [row | {"region": HOSTILE} if row["region"] == "north" else row for row in survey()]
    app = visit("Collection", token=None, width=1366, height=768)
    app.upload(("survey.csv", write_csv(tmp_path / "survey.csv", rows).read_bytes()))
    app.press("Extract keyphrases")
    expect(app.page.locator("tr.theme").first).to_be_in_viewport(timeout=90_000)
    return app


def click(app, selector, text):
    app.page.locator(selector).filter(has_text=text).first.click()
    app.settle()


def test_themes_groups_and_trends_lead_to_sentences_and_on_to_explore(visit, tmp_path):
    app = extracted(visit, tmp_path)
    themes, rows = app.page.locator("tr.theme"), app.page.locator(".st-key-documents tbody tr")
    app.slide("Number of themes", "Home")
    app.slide("Number of themes", "ArrowRight")
    expect(themes).to_have_count(2)
    table = list(csv.DictReader(io.StringIO(app.download("Your table as CSV").decode("utf-8-sig"))))
    size = sum(row["theme"].startswith("2. ") for row in table)
    themes.nth(1).locator("td").last.click()
    app.settle()
    expect(rows).to_have_count(size)
    app.press(f"See its {size} documents")
    expect(rows.first).to_be_in_viewport()
    app.click_point(app.view("overview").locator(".point").last)
    expect(rows).to_have_count(1)
    app.press("Show all documents")
    expect(rows).to_have_count(100)

    app.tab("Trends")
    click(app, ".st-key-overview g[data-pick]", "mobile app")
    expect(rows.locator("mark")).to_have_text(
        ["mobile app"] * sum("app" in r["text"] for r in table)
    )
    app.page.locator("g[data-tip^='2018: '] g[data-pick]").first.click()
    app.settle()
    in_2018 = sum(row["year"] == "2018" and row["theme"].startswith("1. ") for row in table)
    expect(rows).to_have_count(in_2018)

    app.tab("Groups")
    app.choose("Compare the groups of", "coin")
    app.sees("No phrase differs between the groups of “coin” by more than chance.")
    app.choose("Compare the groups of", "region")
    click(app, ".st-key-overview g[data-pick]", "36 of 54")
    app.sees(f"“full refund” in {HOSTILE}")
    app.reload()
    expect(rows).to_have_count(36)
    expect(rows.first).to_contain_text("I want a full refund.")
    app.settle()
    rows.first.click()
    expect(app.page.locator("table.ranking tr.selected .name")).to_have_text("full refund")


def test_the_exported_overview_works_alone(visit, tmp_path):
    app = extracted(visit, tmp_path)
    phrase = app.page.locator(".chip").first.inner_text()
    (tmp_path / "overview.html").write_bytes(app.download("Overview as HTML"))
    app.page.goto((tmp_path / "overview.html").as_uri())
    app.outside_requests.clear()  # The file itself is not on the server.
    dialog = app.page.locator("dialog")
    app.page.locator(".chip").first.press("Enter")
    expect(dialog.locator("mark").first).to_have_text(phrase, ignore_case=True)
    dialog.get_by_role("button", name="Close").click()
    app.page.locator("g[data-pick]").filter(has_text="36 of 54").first.click()
    expect(dialog.locator("h3")).to_have_text(f"“full refund” in {HOSTILE} (36)")
    expect(dialog.locator("mark")).to_have_count(36)
    app.page.keyboard.press("Escape")
    with app.page.expect_download() as download:
        app.page.locator("figure[data-name='themes over time']").get_by_text("SVG").click()
    assert download.value.suggested_filename == "themes-over-time.svg"


def test_the_made_up_survey_has_themes_groups_and_trends(visit):
    app = visit("Collection", token=None)
    app.press("Try a made-up survey")
    expect(app.page.locator(".chip").filter(has_text="canteen")).to_be_visible(timeout=90_000)
    for tab, figure, phrase in (
        ("Groups", "studies: online", "lecture recordings"),
        ("Trends", "Rising", "AI tools"),
    ):
        app.tab(tab)
        expect(app.page.locator(f"figure[data-name='{figure}']")).to_contain_text(phrase)
