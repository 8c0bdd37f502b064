import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import offered, rank, texts, visible_text
from ukx_core.engine.settings import Settings
from ukx_core.explain.fate import fate
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.layout import mark
from ukx_core.views.heatmap import heatmap

PROSE = "The heat pump saves fuel in winter."


@pytest.mark.parametrize(
    ("text", "phrase", "region"),
    [
        (f"---\nlayout: blog post\n---\n{PROSE}", "blog post", "front matter"),
        (f"{PROSE}\n\n```\nprint boiler status\n```", "boiler status", "code"),
        (f"{PROSE}\n\nvalve = Valve(size)\nvalve.open()", "valve", "code"),
        (f"{PROSE} See wiring-plan.pdf for more.", "wiring-plan.pdf", "a file name"),
        (f'<span class="banner">{PROSE}</span>', "banner", "markup"),
        (f"{PROSE[:-1]} (Orlick et al., 2020).", "Orlick", "a citation"),
        (f"{PROSE[:-1]} (HR 0.7, 95% CI 0.5-0.9).", "CI", "statistics"),
        (f"Ana: {PROSE}\nBo: Yeah, okay.\nAna: Do you agree?", "Ana", "a speaker's label"),
        (f"FINDINGS: {PROSE}", "findings", "a section's label"),
        (f"{PROSE} © 2020 Tarn Press. All rights reserved.", "Tarn Press", "a copyright notice"),
        (f"Dear Ms Olwen,\n\n{PROSE}", "Olwen", "a greeting"),
        (f"Hi,\n\n{PROSE}\n\nBest wishes,\nRavi Tolle", "Ravi Tolle", "a sign-off"),
        (f"{PROSE} Thanks to @warmhome for it.", "@warmhome", "a user name"),
        (
            f"Heat pumps\nLena Orlick\nTarn University\nlena@example.org\n\nAbstract\n{PROSE}",
            "Tarn University",
            "the authors' names and addresses",
        ),
        (f"{PROSE}\n\nReferences\nOrlick, L. Old boilers. 2019.", "boilers", "the reference list"),
    ],
)
@pytest.mark.parametrize("ranker", ["fusion", "tfidf"])
def test_what_is_not_prose_is_shown_and_named_but_not_ranked(text, phrase, region, ranker):
    result = rank(text, ranker)
    assert result.rank_of_phrase("heat pump")
    assert not any(phrase.lower() in found.lower() for found in texts(result))
    assert f"only in {region}" in fate(result, phrase).message
    assert visible_text(heatmap(result)) == text


@pytest.mark.parametrize(
    "layout",
    [
        "Bring these:\n{}\n{}\n{}",
        "Bring these:\r\n- {}\r\n- {}\r\n- {}",
        "\uf0b7 {}\n\uf0b7 {}\n\uf0b7 {}",
        "1) {}\n2) {}\n3) {}",
        "{}\t{}\t{}",
        "| {} | {} | {} |",
        "<ul><li>{}</li><li>{}</li><li>{}</li></ul>",
        "# {}\n{} and {} are in the shed.",
        "we lost the {}.{} and {} were fine",
    ],
)
def test_no_phrase_crosses_an_item_a_cell_a_heading_or_a_full_stop(layout):
    items = ["garden hose", "lawn mower", "paint brush"]
    assert offered(layout.format(*items))[:3] == items


def test_a_phrase_goes_on_over_a_wrapped_line():
    text = "Engineers who tested the new design last winter found that the heat\npump saves fuel."
    assert "heat pump" in offered(text)


def test_a_papers_preset_reads_a_text_as_the_paper_does():
    text = "Tools\ngarden hose\nlawn mower\npaint brush"
    assert "garden hose" in texts(rank(text, "firstphrases"))
    assert "garden hose" not in texts(rank(text, "firstphrases", prose_only=False))
    assert not Settings.parse("joint", "inspec").rule.prose_only


PARTS = [
    "\n",
    "\n\n",
    "```",
    "---\n",
    "Hi Al,",
    "Al: ",
    "(Al, 2020)",
    "<b>",
    "©",
    "\t",
    "a.b ",
    "x",
]


@given(st.lists(st.sampled_from(PARTS), max_size=15).map("".join))
def test_regions_lie_in_the_text_in_order_and_apart(text):
    edges = [at for region in mark(text, ENGLISH).regions for at in region[:2]]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
