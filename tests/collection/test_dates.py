from datetime import date, timedelta

import pytest

from ukx_core.collection_analysis.columns import Column
from ukx_core.collection_analysis.date_columns import date_columns
from ukx_core.collection_analysis.dates import Precision, When, read_dates
from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.collection_analysis.trends import trends_by

pytestmark = pytest.mark.no_tagger

DAYS = [
    "2019-03-04", "2019/3/4", "20190304", "4/3/2019 10:22:01", "4/3/19", "04.03.2019", "4-Mar-19",
    "March 4th, 2019", "Monday, March 4, 2019 at 3:15 PM", "2019-03-04T10:00:00Z", "2019 Mar 4",
    "Mon, 04 Mar 2019 10:00:00 +0100", "Mon Mar 04 10:00:00 +0000 2019", "43528", "1551693600",
    "2019年3月4日", "4 mars 2019", "4. März 2019", "4 de marzo de 2019", "4 de março de 2019",
    "4 marzo 2019", "4 maart 2019", "4 marca 2019", "mar. 4 mars 2019", "1551693600.5",
    "1551693600000", "1551693600000000000", "20190304103000", "2019/3/4 下午3:00", "04.03.19 10h30",
    "Monday, March 4, 2019 at 1:10:07 PM Central European Standard Time", "10:30 4/3/2019",
    "2019/03/04 3:15:00 PM GMT+1", "2019-03-04 10:00:00.123+01:00", "MAR 04-06, 2019",
    "Mon Mar 04 2019 10:00:00 GMT+0100 (Mitteleuropäische Normalzeit)", "March 4, 2019, 3 pm",
    "4/3/2019 10.30.00", "04MAR2019:10:00:00", "Mar 4, 2019, 10:00 AM (GMT-5)", "2019-03-04_10-00",
]  # fmt: skip
MONTHS = ["2019-03", "03/2019", "March 2019", "Mar-19", "201903", "2019/03//", "2019年3月"]
YEARS = ["2019", "2019.0", "Spring 2019", "2019/20", "2019 Mar-Apr", "c. 2019", "FY2019", "2019年"]
YEARS += ["2019 Jul-Aug", "Jan/Feb 2019", "2019 wave 2", "2019-2020", "Semester 2 2019"]
NO_DATES = ["", "n.d.", "last week", "12", "3.5", "5 May", "10:30", "9999-12-31", "0001-01-01"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (DAYS, When(date(2019, 3, 4), Precision.DAY)),
        (MONTHS, When(date(2019, 3, 1), Precision.MONTH)),
        (["Q3 2019", "2019Q3"], When(date(2019, 7, 1), Precision.QUARTER)),
        (
            ["2019 H2", "2H2019", "H2-2019", "2. Halbjahr 2019"],
            When(date(2019, 7, 1), Precision.HALF),
        ),
        (
            ["2019-W10", "2019-W10-4", "KW 10/2019", "Week 10, 2019"],
            When(date(2019, 3, 7), Precision.WEEK),
        ),
        (YEARS, When(date(2019, 1, 1), Precision.YEAR)),
        (NO_DATES, None),
    ],
)
def test_dates_are_read_as_people_write_them(cells, expected):
    read = {cell: read_dates([cell, "31/12/2019", "31/12/19"]).dates[0] for cell in cells}
    assert read == dict.fromkeys(cells, expected)


def trends(cells):
    table = PhraseTable([None] * len(cells))
    return trends_by(table, "when", dict(enumerate(cells)))


def labels(found):
    return [period.label for period in found.periods]


def test_one_date_shows_the_order_of_day_and_month_for_its_whole_column():
    assert labels(trends(["01/02/2020"] * 20 + ["25/03/2020"] * 20)) == ["2020-02", "2020-03"]
    assert labels(trends(["02/01/2020"] * 20 + ["03/25/2020"] * 20)) == ["2020-02", "2020-03"]
    unclear = trends(["02/01/2020"] * 20 + ["03/02/2021"] * 20)
    assert labels(unclear) == ["2020", "2021"]
    assert "only the years are used" in unclear.notices[0].message


@pytest.mark.parametrize(
    ("cells", "periods"),
    [
        (["Mon 1/8/2024 10:00 AM", "Fri 3/15/2024 9:00 AM"], ["2024-01", "2024-03"]),
        (["2009/10", "2010/11", "2011/12"], ["2009", "2010", "2011"]),
        (["2010/11", "2010/12", "2011/01"], ["2010-11", "2010-12", "2011-01"]),
        (["2024-01", "2024-30", "2025-52"], ["2024", "2025"]),
        (["2021 H1", "2021 H2"], ["2021 H1", "2021 H2"]),
        (["2024 W1", "2024 W8"], ["2024-W01", "2024-W08"]),
        (["19-01-28", "19-03-04"], ["2019-01", "2019-03"]),
        (["25/03/2020", "03/25/2021", "01/02/2021"], ["2020", "2021"]),
    ],
)
def test_one_format_reads_the_whole_column(cells, periods):
    assert labels(trends(cells * 15)) == periods


@pytest.mark.parametrize(
    ("days", "unit"),
    [(10, "day"), (100, "week"), (400, "month"), (1500, "quarter"), (6000, "year")],
)
def test_the_period_follows_the_time_that_the_dates_cover(days, unit):
    cells = [str(date(2000, 1, 1) + timedelta(days * n // 400)) for n in range(400)]
    assert trends(cells).unit == unit
    assert trends([*cells, "1900-01-01"]).unit == unit


def test_a_period_without_documents_is_a_gap_and_halves_have_their_own_years():
    found = trends(["2018", "2019", "2022", "2022"])
    assert [(p.label, p.follows_gap) for p in found.periods] == [
        ("2018", False), ("2019", False), ("2022", True),
    ]  # fmt: skip
    halves = trends([str(year) for year in range(1983, 2023)]).halves
    assert [half.value for half in halves] == ["1983 to 2004", "2005 to 2022"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["soon", "never"], "has nothing that reads as a date, such as “soon”, so there are no"),
        (["2020", "2020"], "has only one year or date"),
        (["2020", "2021", "soon"], "1 of the 3 documents, which have a date that cannot be read"),
        (["2020", "2021", ""], "1 of the 3 documents, which have no date"),
    ],
)
def test_dates_that_cannot_be_used_are_reported(cells, message):
    assert message in trends(cells).notices[0].message


def test_the_column_of_dates_is_found_and_others_are_not_mistaken_for_it():
    others = [
        Column("id", ["1951", "1952", "1953", "1954"]),
        Column(
            "title", [f"What the election of {year} meant for trade" for year in range(2016, 2020)]
        ),
        Column("candidate", ["Ada", "Bo", "Ada", "Bo"]),
        Column("salary", ["43000", "51000", "43000", "38000"]),
    ]
    assert date_columns([*others, Column("Year of birth", ["1960", "1971"] * 2)]) == []
    for column in (
        Column("PY", ["2019", "2020", "2019", ""]),
        Column("StartDate", ["43000", "43100", "43000", "43200"]),
        Column("Submitted", ["44929.5", "44931.5", "44950.1", "44990.7"]),
        Column("Year", ["soon", "never", "soon", "later"]),
    ):
        assert date_columns([*others, column]) == [column]


def test_a_full_column_of_dates_goes_before_one_with_gaps():
    conference, year = (
        Column("CY", ["MAR 10, 2016", "", "", "MAY 2, 2017"]),
        Column("PY", ["2016", "2017"] * 2),
    )
    assert date_columns([conference, year]) == [year, conference]
