"""Put HTML, graphs, plots and downloads on a page."""

from collections.abc import Callable, Sequence

from ukx_core.files.table import Table
from ukx_core.system import access
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.widgets.component import drawing, key_for, mount
from ukx_core.views.exhibits import Figure, csv_bytes, figure_html, file_stem, table_links
from ukx_core.views.svg.canvas import NO_PICKS, Picks


def markup(
    html: str,
    key: str,
    on_pick: Message | None = None,
    on_mark: Message | None = None,
    on_box: Message | None = None,
) -> None:
    """`html` must come from the views, which escape users' text.

    A click adds what was picked to `on_pick`, or a phrase and its mark to `on_mark`. A box that
    is dragged in a plot adds the ids of its points to `on_box`.
    """
    mount("view", key, html=html, on_pick=on_pick, on_mark=on_mark, on_box=on_box)


def graph(page: str, key: str, selected: str | None, on_pick: Message) -> None:
    mount("graph", key, page=str(page), selected=selected or "", on_pick=on_pick)


def download(label: str, name: str, content: Callable[[], str | bytes]) -> None:
    """The content is made only when the button is pressed."""
    key = key_for(f"download {label}")
    drawing().downloads[key] = access.carried(content)
    mount("download", key, "content", label=label, name=name)


def download_csv(label: str, name: str, table: Callable[[], Table]) -> None:
    download(label, name, lambda: csv_bytes(table().csv()))


def figure(
    shown: Figure,
    key: str,
    picks: Picks = NO_PICKS,
    on_pick: Message | None = None,
    on_box: Message | None = None,
) -> None:
    pdf = {"key": key_for(f"pdf {key}"), "name": f"{file_stem(shown.name)}.pdf"}
    drawing().downloads[pdf["key"]] = shown.pdf
    html = figure_html(shown, picks, in_app=True)
    mount("view", key, html=html, on_pick=on_pick, on_box=on_box, pdf=pdf)


def table(
    shown: Table,
    key: str,
    caption: str = "",
    picks: Sequence[str] = (),
    on_pick: Message | None = None,
) -> None:
    """Show a short table, with links that save it as LaTeX and as CSV."""
    html = shown.html(picks=picks, wide=True, scroll=True)
    markup(html + table_links(key, shown, caption), key, on_pick)
