"""Setting the language model's endpoint up, and sending it a text."""

from functools import partial
from typing import Literal

from ukx_core.errors import InputError
from ukx_core.rankers.prompting import chat
from ukx_core.rankers.prompting.replies import keyphrases_in
from ukx_core.system import access, endpoint
from ukx_core.ui.actions.registry import action
from ukx_core.ui.state.results import Asking
from ukx_core.ui.state.session import Session


@action
def set_endpoint(
    session: Session, name: Literal["UKX_LLM_URL", "UKX_LLM_MODEL"], value: str
) -> None:
    if not session.visitor.is_owner:
        raise InputError("Only this server's owner can name an endpoint.")
    endpoint.choose(name, value)


@action
def send_question(session: Session, name: str) -> None:
    """Send exactly what the button was drawn for, whatever has changed since."""
    question, work = session.unsent.get(name), session.visitor.work(Asking)
    if question is None or question.endpoint != endpoint.current():
        raise InputError("The text or the endpoint has changed. Press the button again.")
    if not work.busy:
        work.name = name
        with access.sending_to(question.endpoint.url):
            work.start(partial(_ask, question))


def _ask(question: chat.Question) -> None:
    """An empty reply is not cached, so only here can it be named."""
    keyphrases_in(chat.ask(question), question.prompt)
