"""Self-contained HTML pages, and the templates in `assets/templates/`, which escape by default."""

import html
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from ukx_core.files.escaping import escape_html
from ukx_core.system.paths import ASSETS, asset

if TYPE_CHECKING:
    import jinja2


class Html(str):
    """A whole HTML page. A notebook shows it in a frame, away from the notebook's own styles."""

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts allow-downloads" srcdoc="{html.escape(self)}" '
            'style="width: 100%; height: 560px; border: 0"></iframe>'
        )


class Trusted(str):
    """HTML that a view has made, or one of our own scripts. A template does not escape it."""

    def __html__(self) -> str:
        return self


@cache
def template(name: str) -> "jinja2.Template":
    import jinja2  # `ukx extract` starts sooner without it.

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(name)


def macros(name: str) -> Any:
    """Return a template's macros, as functions."""
    return template(name).module


def paragraphs(texts: Iterable[object]) -> str:
    return "".join(f"<p>{escape_html(str(text))}</p>" for text in texts)


def page(title: str, body: str, style: str = "") -> Html:
    """`body` must come from the views, which escape users' text."""
    return Html(
        template("page.html").render(
            title=title,
            body=Trusted(body),
            style=Trusted(asset("views.css") + style),
            script=Trusted(f"{asset('hover.js')}showTips(document.body);"),
        )
    )
