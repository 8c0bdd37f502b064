"""Show a table's first rows as they were read, and let the visitor change each choice."""

import streamlit as st

from ukx_core.document import TableReading
from ukx_core.files.escaping import escape_html
from ukx_core.files.read_options import NO_COLUMN, ColumnQuestion, ReadOptions
from ukx_core.ui.actions import files, navigation
from ukx_core.ui.actions.files import BoxName
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs

_ROLE_NAMES = {"keyphrases": "labels"}
_MOST_COLUMNS, _WIDTH = 100, 150


def table_reading(session: Session, name: BoxName) -> None:
    box, pick = files.box_of(session, name), f"{name}-table"
    asked = box.problem.table.file if isinstance(box.problem, ColumnQuestion) else None
    wanted = (session.state.picks.get(pick), asked, *box.tables)
    table = box.tables[next(str(file) for file in wanted if file in box.tables)]
    used = {role: column for role, column in table.used.items() if role in box.roles}
    if "date" in box.roles and box.upload and box.upload.date_column in table.columns:
        used.setdefault("date", str(box.upload.date_column))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(box.tables) > 1:
            message = navigation.pick(pick)
            inputs.select(pick, "File", table.file, message, list(box.tables), width=_WIDTH)
        options = box.latest.options.for_file(table.file) if box.latest else ReadOptions()
        _sheet_and_header(name, table, options)
        for role in box.roles:
            is_needed = role in box.needs or not box.needs
            inputs.select(
                f"{name}-column-{role}",
                f"Column of the {_ROLE_NAMES.get(role, role)}",
                used.get(role) or ("" if is_needed else NO_COLUMN),
                files.choose_column(name, table.file, role),
                table.columns if is_needed else (NO_COLUMN, *table.columns),
                placeholder="Choose",
                width=_WIDTH,
            )
        if others := box.tables_like(table.file):
            label = f"Read {len(others):,} more file{'s' * (len(others) > 1)} this way"
            inputs.button(label, files.read_all_alike(name, table.file), key=f"{name}-alike")
    display.markup(_first_rows(table, used), f"{name}-first-rows")


def _sheet_and_header(name: BoxName, table: TableReading, options: ReadOptions) -> None:
    if len(table.sheets) > 1:
        sheets = {None: f"{table.sheet} (found)"} if not options.sheet else {None: "find it"}
        message = files.choose_sheet(name, table.file)
        offered = sheets | {each: each for each in table.sheets}
        inputs.select(f"{name}-sheet", "Sheet", options.sheet, message, offered, width=_WIDTH)
    if table.header_row:
        message, row = files.choose_header_row(name, table.file), options.header_row
        inputs.number(f"{name}-row", "Header row", row or table.header_row, message, width=90)


def _first_rows(table: TableReading, used: dict[str, str]) -> str:
    """The columns that have a role come first, so that a wide table does not hide them."""
    roles = [
        " and ".join(_ROLE_NAMES.get(role, role) for role in used if used[role] == column)
        for column in table.columns
    ]
    order = sorted(range(len(roles)), key=lambda at: not roles[at])[:_MOST_COLUMNS]
    head = "".join(
        f'<th><small class="{"role" if roles[at] else "muted"}">{roles[at] or "no role"}</small>'
        f"<br>{escape_html(table.columns[at])}</th>"
        for at in order
    )
    body = "".join(
        f"<tr>{''.join(f'<td>{escape_html(row[at])}</td>' for at in order)}</tr>"
        for row in table.first_rows
    )
    return (
        f'<div class="wide"><table class="first-rows"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )
