"""A new page asks its browser tab what it keeps. The visitor may be quicker than the answer."""

import pytest
from playwright.sync_api import expect

from helpers import phrases

STORM = "A winter storm closed the harbour. The storm surge flooded the fish market."
TIDES = "Spring tides cover the salt marsh."
BAD_LINK = "?ranker=tfidf&top=0"
# A paste can interrupt the run that would have heard an answer. The page then asks again.
LOSE_THE_FIRST_ANSWERS = """
const send = WebSocket.prototype.send;
window.lost = 0;
WebSocket.prototype.send = function (message) {
  const isAnswer = new TextDecoder().decode(message).includes('"kept"');
  if (isAnswer && !window.hasSentText) lost++;
  else send.call(this, message);
  window.hasSentText ||= !isAnswer && new TextDecoder().decode(message).includes("winter storm");
};
"""


def test_a_paste_before_the_answer_ends_the_links_message_and_can_be_undone(visit):
    app = visit("?ranker=tfidf")
    app.paste(TIDES)
    app.page.wait_for_function("sessionStorage.getItem('ukx').includes('Spring tides')")
    app.page.add_init_script(LOSE_THE_FIRST_ANSWERS)
    app.page.goto(app.page.url.partition("?")[0] + BAD_LINK)
    app.page.wait_for_function("lost > 0")
    app.paste(STORM)
    app.page.wait_for_url("**/*text=*")
    expect(app.ranking).to_have_text(phrases(STORM, ranker="tfidf"))
    expect(app.page.get_by_text("Part of the link was not used")).to_have_count(0)
    app.press("Undo")
    expect(app.box).to_have_value(TIDES)


@pytest.mark.parametrize(
    "move_on",
    [
        lambda app: app.paste(STORM),
        lambda app: app.choose("Ranker", "firstphrases"),
        lambda app: app.go("Batch"),
    ],
    ids=["text", "setting", "page"],
)
def test_a_links_problem_shows_until_the_visitor_moves_on(visit, move_on):
    app = visit(BAD_LINK)
    problem = app.page.get_by_text("Part of the link was not used")
    app.press("Rank")
    app.press("Rank")
    expect(problem).to_be_visible()
    move_on(app)
    expect(problem).to_have_count(0)
