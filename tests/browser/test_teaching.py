import json

from playwright.sync_api import expect

from helpers import EMBEDDED, SAMPLE, phrases

SELECT = """text => {
  const node = [...text.querySelectorAll(".block")[0].childNodes].find((n) => /ignore/.test(n.data));
  const range = new Range();
  range.setStart(node, node.data.indexOf("ignore") + 1);
  range.setEnd(node, node.data.indexOf("ignore") + 5);
  return range.getBoundingClientRect().toJSON();
}"""  # noqa: E501


def mark_short_phrases(app, text):
    """Tick the last two phrases that are shortest, and cross the first long ones."""
    top = phrases(text)
    expect(app.ranking).to_have_text(top)
    by_length = sorted(top, key=lambda phrase: (len(phrase.split()), -top.index(phrase)))
    for verb, phrase in zip(
        ["Accept"] * 2 + ["Reject"], by_length[:2] + by_length[-1:], strict=True
    ):
        app.mark(verb, phrase)
    return by_length


def test_mark_learn_save_and_get_the_same_ranking_from_the_command(visit, ukx, tmp_path):
    app = visit(token=None)
    marked = mark_short_phrases(app, SAMPLE)
    box = app.page.locator(".text").evaluate(SELECT)
    app.page.mouse.move(box["left"], box["top"] + 8)
    app.page.mouse.down()
    app.page.mouse.move(box["right"], box["top"] + 8, steps=3)
    app.page.mouse.up()
    app.page.get_by_role("button", name="Add “").click()
    app.tab("Gold")
    expect(app.textbox("Gold phrases")).to_have_value("; ".join([*marked[:2], "ignore"]))
    app.press("Undo mark")
    expect(app.textbox("Gold phrases")).to_have_value("; ".join(marked[:2]))
    app.press("Learn from 1 text")
    app.sees("Too few marks")
    app.tab("Export")
    assert json.loads(app.download("JSON"))["marks"][marked[-1]] == "rejected"

    app.go("Collection")
    app.press("Try it on the samples")
    app.tab("Mark documents")
    for number in (2, 3, 4):
        app.page.get_by_role("spinbutton", name="Document").fill(str(number))
        app.page.keyboard.press("Enter")
        mark_short_phrases(app, EMBEDDED.documents[number - 1].text)
    app.go("Explore")
    app.reload()
    before = app.value("Similarity"), app.value("Frequency"), app.value("Position")
    app.press("Learn from 4 texts")
    expect(app.page.get_by_test_id("stMain")).to_contain_text("you prefer")
    app.sees("Taught, not unsupervised")
    assert (app.value("Similarity"), app.value("Frequency"), app.value("Position")) != before

    app.reload()
    app.press("Profile")
    (tmp_path / "p.json").write_bytes(app.download("Save profile"))
    (tmp_path / "a.txt").write_text(SAMPLE)
    printed = ukx(
        "extract", tmp_path / "a.txt", "--profile", tmp_path / "p.json", "--format", "json"
    )
    expect(app.ranking).to_have_text([k["text"] for k in json.loads(printed.out)[0]["keyphrases"]])
    (tmp_path / "marks.jsonl").write_bytes(app.download("Marks"))
    ukx("teach", tmp_path / "marks.jsonl", "--output", tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "p.json").read_bytes()

    app.press("Stop using it")
    expect(app.ranking).to_have_text(phrases(SAMPLE))
    app.upload(tmp_path / "p.json", label="Open a profile")
    app.sees("Taught, not unsupervised")
