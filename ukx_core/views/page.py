"""Self-contained HTML pages."""

import html
from collections.abc import Iterable

from ukx_core.files.escaping import escape_html
from ukx_core.system.paths import asset


class Html(str):
    """A whole HTML page. A notebook shows it in a frame, away from the notebook's own styles."""

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts allow-downloads" srcdoc="{html.escape(self)}" '
            'style="width: 100%; height: 560px; border: 0"></iframe>'
        )


def paragraphs(texts: Iterable[object]) -> str:
    return "".join(f"<p>{escape_html(str(text))}</p>" for text in texts)


def page(title: str, body: str, style: str = "", script: str = "") -> Html:
    return Html(
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape_html(title)}</title><style>:root {{ color-scheme: light dark }}"
        f"body {{ max-width: 56rem; margin: 1rem auto; padding: 0 1rem; --height: none }}"
        f'{asset("views.css")}{style}</style></head><body class="ukx">{body}'
        f"<script>{asset('hover.js')}showTips(document.body);\n{script}</script></body></html>"
    )
