import csv
import io

from playwright.sync_api import expect

from files.makers import paper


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
    app.choose("Which holds the text", "body")
    app.press("Extract keyphrases")
    app.sees("1 of 3 documents failed")
    expect(app.page.locator(".chip").first).to_have_text("Solar panels")
    app.sees("There are too few documents to tell themes apart")
    exported = list(csv.DictReader(io.StringIO(app.download("CSV").decode("utf-8-sig"))))
    assert [(row["id"], row["error"]) for row in exported[1:3]] == [
        ("'=1+1", ""),
        ("b", "The text is empty."),
    ]

    app.sees("header in row 1; id from “id”, text from “body”")
    kept = app.download("Your table as CSV").decode("utf-8-sig").splitlines()
    assert kept[2] == "b;x;;;The text is empty.;"

    app.press("Use as the reference collection")
    app.page.locator(".st-key-documents tbody tr").nth(1).click()
    expect(app.ranking).to_have_count(2)
    app.click("More settings")
    app.slide("Document frequency limit", "Home")
    expect(app.ranking).to_have_text(["light"])
