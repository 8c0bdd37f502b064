"""Draw `TaggedWords`."""

import itertools

from ukx_core.rankers.interface.pictures import TaggedWords
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import Canvas, Picks, text

_LINE, _GAP = 32, 5


def draw_words(tagged: TaggedWords, picks: Picks, whole_width: int) -> str:
    drawing, x = Canvas("", whole_width), 0.0
    cells = []
    for word, tag, phrase in zip(tagged.words, tagged.tags, tagged.phrases, strict=True):
        word, tag = canvas.shorten(word, 200), tag if tag[:1].isalpha() else ""
        width = max(canvas.text_width(word), canvas.text_width(tag)) + _GAP
        if x + width > whole_width:
            x, drawing.y = 0, drawing.y + _LINE
        middle = x + width / 2
        both = text(middle, drawing.y + 11, word, "middle")
        both += text(middle, drawing.y + 24, tag, "middle", 'opacity=".6"')
        cells.append((phrase, drawing.y, x, width, both))
        x += width
    for (phrase, y), group in itertools.groupby(cells, lambda cell: cell[:2]):
        _, _, lefts, widths, contents = zip(*group, strict=True)
        box = lefts[0] + 1, y, sum(widths) - 2, _LINE - 4
        shade = (
            canvas.rectangle(*box, f'rx="3" fill="{canvas.ORANGE}" opacity=".3"') if phrase else ""
        )
        drawing.add(picks.group(phrase, shade + "".join(contents), box))
    drawing.y += _LINE
    return drawing.svg()
