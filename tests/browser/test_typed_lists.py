from playwright.sync_api import expect

FLOOD = "Floods closed Washington, D.C. and the harbour. Salt and sand blocked the roads."


def test_gold_splits_at_every_separator_but_not_inside_a_phrase_of_the_text(visit):
    app = visit("?ranker=firstphrases")
    app.paste(FLOOD)
    app.tab("Gold")
    app.type("Gold phrases", "floods, Washington, D.C., harbour; roads")
    app.sees("Read as 4 gold phrases")
    app.tab("Gold")  # The box keeps the visitor's own spelling until they do something else.
    expect(app.textbox("Gold phrases")).to_have_value('floods; "Washington, D.C."; harbour; roads')


def test_a_block_list_takes_line_breaks_and_commas_and_outlasts_a_reload(visit):
    app = visit("?ranker=firstphrases&candidate_list=floods, harbour, salt, sand")
    app.paste(FLOOD)
    app.click("Steer and filter")
    app.type("Block list", "floods, harbour\nsalt")
    expect(app.ranking).to_have_text(["sand"])
    app.reload()
    expect(app.ranking).to_have_text(["sand"])
