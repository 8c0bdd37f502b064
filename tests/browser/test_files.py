import csv
import io

from playwright.sync_api import expect

from files.makers import paper, workbook


def test_a_pdf_lands_in_the_paste_box_and_can_be_edited(visit):
    app = visit()
    pages = [[["The moon moves the sea."]], [["References", "Old book"]]]
    app.upload(("paper.pdf", paper("Tides", pages)))
    box = app.page.get_by_role("textbox", name="Paste your text")
    expect(box).to_have_value("Tides\n\nThe moon moves the sea.\n\nReferences\n\nOld book")
    app.click("Leave out the references")
    expect(box).to_have_value("Tides\n\nThe moon moves the sea.\n\n")
    app.box.press("ControlOrMeta+Home")
    app.page.keyboard.type("Neap ")
    app.click("Leave out the references")
    expect(box).to_have_value("Neap Tides\n\nThe moon moves the sea.\n\nReferences\n\nOld book")
    app.click("Leave out the references")
    expect(box).to_have_value("Neap Tides\n\nThe moon moves the sea.\n\n")
    app.paste("Spring tides")
    expect(app.ranking).to_have_text(["Spring tides"])


def test_an_unlabelled_table_is_asked_about_extracted_and_used_as_a_reference(visit):
    app = visit("Collection?ranker=agrank&df_theta=9")
    rows = "id;abstract;body\n=1+1;x;Solar panels need light.\nb;x;\nc;x;Solar panels are cheap.\n"
    app.upload(("mine.csv", rows.encode("utf-16")))
    app.choose("Column of the text", "body")
    app.press("Extract keyphrases")
    expect(app.page.locator(".chip").first).to_have_text("Solar panels")
    app.sees("There are too few documents to tell themes apart")
    exported = list(csv.DictReader(io.StringIO(app.download("CSV").decode("utf-8-sig"))))
    assert [(row["id"], row["error"]) for row in exported[1:3]] == [
        ("'=1+1", ""),
        ("b", ""),
    ]

    app.sees("header in row 1; id from “id”, text from “body”")
    kept = app.download("Your table as CSV").decode("utf-8-sig").splitlines()
    assert kept[2] == "b;x;;;"

    app.press("Use as the reference collection")
    app.page.locator(".st-key-documents tbody tr").nth(0).click()
    expect(app.ranking).to_have_count(2)
    app.click("More settings")
    app.slide("Document frequency limit", "Home")
    expect(app.ranking).to_have_text(["light"])


def test_each_files_first_rows_show_and_each_choice_can_be_changed(visit):
    app = visit("Collection?ranker=tfidf")
    answers = [["Survey"], ["Title", "Said", "Sent"], ["Nurse", "<b>Cold soup</b>", "2020-03-01"]]
    book = workbook(Notes=[["text"], ["By us"]], Answers=answers)
    app.upload(("a.csv", b"title,text,year\nLifts,They are slow.,2019\n"), ("b.xlsx", book))
    headings, cells = (app.page.locator(f".first-rows {tag}") for tag in ("th", "td"))
    expect(headings).to_have_text(["titletitle", "texttext", "dateyear"])
    app.choose("Column of the title", "none")
    expect(cells).to_have_text(["They are slow.", "2019", "Lifts"])

    app.choose("File", "b.xlsx")
    app.choose("Sheet", "Answers")
    app.choose("Column of the text", "Said")
    app.choose("Column of the date", "Sent")
    expect(cells).to_have_text(["Nurse", "<b>Cold soup</b>", "2020-03-01"])
    app.go("Explore")
    app.go("Collection")
    expect(headings).to_have_text(["titleTitle", "textSaid", "dateSent"])
    app.press("Extract keyphrases")
    app.tab("Trends")
    app.shows("Column of years or dates", "year or Sent")
    app.sees("2020")
