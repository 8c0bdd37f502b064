"""Going from page to page, through the history, and from view to view."""

from typing import Literal

from ukx_core.evaluation.samples import SHORT, first_sample, samples
from ukx_core.ui.actions.registry import action
from ukx_core.ui.state import links, page_titles
from ukx_core.ui.state.app_state import SLIDE, AppState, Pick
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.session import Session

NOT_TRAVELLED = (
    "This link was made from a pasted text, and the text did not travel with it: only the "
    "settings did. Paste the text to see the same ranking."
)


@action
def go(session: Session, page: str) -> None:
    if page in page_titles.FILES and page != session.page:
        session.page, session.link_problems = page, []


@action
def arrive(
    session: Session, page: str, link: links.Query, way: Literal["link", "history", "reload"]
) -> None:
    """After a reload, Back or Forward, what the tab has saved is newer than the address.

    Any other link is a step on top of it.
    """
    if way != "reload" and page in page_titles.FILES:
        session.page = page
    if way != "link" and session.holds_settings:
        return
    state, problems = links.follow(session.state, link, session.token, session.page)
    if session.is_resumed:
        session.change("the link", lambda _: state)
    else:
        session.fill_in(lambda _: state)
    session.link_problems = problems
    if link.get(links.OWN_TEXT, session.token) != session.token:
        session.notice = session.notice or NOT_TRAVELLED


@action
def redraw(session: Session) -> None:
    """Before it sends or fetches a file, the browser makes sure that the server knows the tab."""


@action
def undo(session: Session) -> None:
    if session.history.past:
        session.say(f"Undid {session.history.past[-1].action}.")
        session.history = session.history.undone()
    else:
        session.say("There is nothing to undo.")


@action
def redo(session: Session) -> None:
    if session.history.future:
        session.say(f"Redid {session.history.future[-1].action}.")
        session.history = session.history.redone()
    else:
        session.say("There is nothing to redo.")


@action
def pick(session: Session, name: str, value: Pick) -> None:
    session.pick(name, value)


@action
def turn_page(session: Session, name: str, count: int, step: int) -> None:
    picked = session.state.picks.get(name)
    page = picked if type(picked) is int and 1 <= picked <= count else 1
    session.pick(name, min(max(page + step, 1), count))


@action
def present(session: Session) -> None:
    """The opening sample has too many phrases for a slide, so the short one takes its place."""
    if session.state.text == first_sample() and not session.state.draft.has_notes:
        session.change(NEW_TEXT, AppState.opened, samples()[SHORT].text)
    session.pick(SLIDE, 1)


@action
def turn_slide(session: Session, count: int, step: int) -> None:
    if slide := session.state.slide:
        session.pick(SLIDE, min(max(min(slide, count) + step, 1), count))


@action
def go_to_step(session: Session, slides_before: int, step: int) -> None:
    session.pick(SLIDE, slides_before + step)


@action
def select(session: Session, name: str, phrase: str) -> None:
    """Picking the selected phrase again lets go of it."""
    is_released = phrase in ("", session.state.picks.get(name))
    session.pick(name, None if is_released else phrase)


@action
def delete_results(session: Session) -> None:
    session.visitor.delete_results()
