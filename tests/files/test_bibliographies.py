import pytest

from files.test_tables import read

EXPORTS = {
    "ris": """TY  - JOUR
TI  - Tides
AU  - Pell, Nora
AU  - Brandt, Ivo
JO  - Sea Notes
PY  - 2021///
AB  - Levels rose.
IL-6 and
UK - wide too.
KW  - Running, Long-Distance
KW  - sea
      level
DO  - 10.1/a
ID  - 7
C7  - Other
ER  - """,
    "pubmed": """PMID- 7
DP  - 2021 Mar
TI  - Tides
LID - 10.1/a [doi]
AB  - Levels rose.
IL-6 and
      UK - wide too.
FAU - Pell, Nora
FAU - Brandt, Ivo
JT  - Sea Notes
OT  - *Running,
      Long-Distance
OT  - sea level
COIS- Other""",
    "web of science": """FN Export
PT J
AU Pell, Nora
   Brandt, Ivo
TI Tides
SO Sea Notes
DE Running, Long-Distance; sea
   level
ID OTHER TERMS
AB Levels rose. IL-6 and
   UK - wide too.
PY 2021
DI 10.1/a
Z9 Other
UT WOS:7
ER
EF""",
    "endnote": """%0 Journal Article
%A Pell, Nora
%A Brandt, Ivo
%T Tides
%J Sea Notes
%D 2021
%K Running, Long-Distance
sea level
%X Levels rose. IL-6 and
UK - wide too.
%R 10.1/a
%9 Other""",
    "refworks": """RT Journal Article
SR 1
A1 Pell, Nora
A1 Brandt, Ivo
T1 Tides
JF Sea Notes
YR 2021
K1 Running, Long-Distance;sea level
AB Levels rose. IL-6 and
UK - wide too.
DO 10.1/a
U1 Other""",
    "bibtex": """@string{notes = "Sea Notes"}
@article{pell21, author = {Pell, Nora and
  Brandt, Ivo}, title = {Tides}, journal = notes, year = 2021, doi = {10.1/a},
  abstract = {Levels rose. {IL}-6 and UK - wide too.}, text = {Other}, id = {8},
  keywords = {Running, Long-Distance; sea level}}""",
}
IDS = {"pubmed": "7", "web of science": "WOS:7", "bibtex": "pell21"}


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_record_gives_its_text_its_labels_and_all_its_fields(kind):
    document, again = read("a.txt", "\n\n".join([EXPORTS[kind]] * 2).encode())
    assert document == again
    assert document.id == IDS.get(kind, "10.1/a")
    assert document.text == "Tides\n\nLevels rose. IL-6 and UK - wide too."
    assert document.gold == (("Running, Long-Distance",), ("sea level",))
    assert [document.columns[name] for name in ("title", "authors", "year", "journal", "DOI")] == [
        "Tides", "Pell, Nora; Brandt, Ivo", "2021", "Sea Notes", "10.1/a",
    ]  # fmt: skip
    assert "Other" in document.columns.values()


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\textsf{a} \textup{b} \enquote{c} \own{d} \textcolor{red}{e}", "a b c d e"),
        (
            r"\href{https://example.org}{Tides} in \LaTeX{} with \verb|tide|",
            "Tides in LaTeX with tide",
        ),
        (r"From $5 to $6 for $\alpha$ & 5\%", "From $5 to $6 for α & 5%"),
    ],
)
def test_the_words_of_latex_stay(latex, text):
    assert read("a.bib", f"@book{{a, title={{{latex}}}}}".encode())[0].text == text


def test_latex_that_cannot_be_parsed_costs_only_its_entry():
    broken = r"\sqrt[" * 60
    entries = f"@book{{a, title={{{broken}}}}}\n@book{{b, title={{Tides}}}}"
    assert [document.error or document.text for document in read("a.bib", entries.encode())] == [
        "The entry at line 1 of a.bib cannot be read: its LaTeX is not valid.",
        "Tides",
    ]
