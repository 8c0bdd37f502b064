"""Draw `Links` as an arc diagram: every label can be read, and no node ever has to move."""

import numpy as np

from ukx_core.rankers.interface import Links
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import ROW, Canvas, Picks, text

_THINNEST, _WIDEST, _WIDEST_EVER = 0.4, 7, 12


def draw_links(links: Links, picks: Picks, whole_width: int) -> str:
    count, others = len(links.labels), len(links.context)
    weights = np.asarray(links.weights, float).reshape(count + others, count + others)
    drawing = Canvas(links.title, whole_width)
    left = picks.column(links.labels, whole_width)
    top, start = drawing.y + ROW / 2, left + 3
    margin = whole_width - canvas.label_column([*links.context, *links.notes]) - 8
    if links.context and links.notes:  # The notes stand beyond the context.
        margin -= canvas.label_column(links.notes)
    heights = [top + row * ROW for row in range(count)]
    heights += [top + ((place + 0.5) * count / others - 0.5) * ROW for place in range(others)]
    colour = canvas.GREEN if others > 1 else canvas.PINK
    heaviest = links.heaviest or weights.max(initial=0) or 1

    drawing.add('<g fill="none" stroke-opacity=".55">')
    for source, target in np.argwhere(np.triu(weights, 1)[:count] > 0).tolist():
        y1, y2 = heights[source], heights[target]
        if target < count:
            bulge = start + (margin - start) * 1.2 * ((target - source) / count) ** 0.5
            path = f"C{bulge:.0f} {y1} {bulge:.0f} {y2} {start:.0f} {y2}"
            style = f'stroke="{canvas.GREY}"'
        else:
            path, label = f"L{margin:.0f} {y2:.0f}", links.labels[source]
            style = f'stroke="{colour}" data-of="{canvas.escape(label)}"'
            style += ' class="followed"' if label == picks.followed else ""
        width = min(_THINNEST + _WIDEST * weights[source, target] / heaviest, _WIDEST_EVER)
        drawing.add(f'<path d="M{start:.0f} {y1}{path}" {style} stroke-width="{width:.1f}"/>')
    drawing.add("</g>")
    for name, y in zip(links.context, heights[count:], strict=True):
        drawing.add(canvas.rectangle(margin - 4, y - 5, 10, 10, f'fill="{colour}"'))
        drawing.add(text(margin + 9, y + 4, name))
    node = f'<circle cx="{start:.0f}" cy="{ROW / 2}" r="3.5" fill="{canvas.ORANGE}"/>'
    rows = [node + text(whole_width, 10, note, "end") for note in links.notes] or [node] * count
    drawing.rows(links.labels, rows, left, picks)
    return drawing.svg()
