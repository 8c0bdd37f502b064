"""Put a table into a page of docs/, between <!-- NAME --> and <!-- end -->."""

import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def markdown(rows):
    def line(cells):
        return (
            "| " + " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells) + " |"
        )

    return "\n".join(
        [line(rows[0]), "|" + "---|" * len(rows[0]), *(line(r.values()) for r in rows)]
    )


def replace_section(page, name, content):
    path = DOCS / page
    pattern = re.compile(f"(<!-- {name} -->\n).*?(?=<!-- end -->)", re.S)
    text, found = pattern.subn(lambda at: f"{at[1]}{content}\n", path.read_text("utf-8"))
    if not found:
        raise LookupError(f"{path} has no place for {name}")
    path.write_text(text, encoding="utf-8")


def write_table(page, name, rows):
    replace_section(page, name, markdown(rows))
