import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import LOCAL_RANKERS, SAMPLE, rank, small, texts
from ukx_core.engine.settings import Settings, parameters_of
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.interface.parameters import PRESETS
from ukx_core.text.tagger import tag
from ukx_core.views.why import score_parts

every_ranker = pytest.mark.parametrize("ranker", LOCAL_RANKERS)


@pytest.fixture(scope="module")
def sample():
    return small(SAMPLE)


def slider_values(ranker):
    movable = {
        name: st.sampled_from(p.stops if isinstance(p, Slider) else p.grid)
        for name, p in parameters_of(ranker).items()
        if p.grid and not p.structural
    }
    return st.fixed_dictionaries({}, optional=movable)


@every_ranker
@given(data=st.data())
def test_the_card_adds_up_to_a_finite_score_at_any_setting(sample, ranker, data):
    seeds = data.draw(st.sampled_from([(), ("weather",)]))
    result = rank(sample, ranker, seeds=seeds, **data.draw(slider_values(ranker)))
    assert all(math.isfinite(keyphrase.score) for keyphrase in result.top(None))
    for index, keyphrase in zip(result.order[:3], result.top(3), strict=True):
        card = score_parts(result, index)
        shown = [float(number) for number in re.findall(r'part">([^<]+)<', card)]
        combine = math.prod if 'muted">×' in card else sum
        assert combine(shown) == pytest.approx(
            keyphrase.score, rel=1e-3, abs=1e-4 * max(map(abs, shown))
        )


@every_ranker
def test_no_slider_runs_a_model(ranker, monkeypatch):
    prepared = small(SAMPLE)
    before = rank(prepared, ranker)
    monkeypatch.setattr("ukx_core.encoding.encoder.Encoder.read", None)
    monkeypatch.setattr("ukx_core.encoding.prompter.Prompter.log_probabilities", None)
    for name, parameter in parameters_of(ranker).items():
        for value in () if parameter.structural else parameter.grid:
            moved = rank(prepared, ranker, **{name: value})
            if name in before.scores.inert:
                assert moved.top(None) == before.top(None), name


@pytest.mark.parametrize(
    ("ranker", "switch"), [("agrank", {"stemming": False}), ("joint", {"variant": "equations"})]
)
def test_the_papers_switches_reuse_the_models_output(sample, ranker, switch, forward_passes):
    before = rank(sample, ranker)
    forward_passes.clear()
    assert rank(sample, ranker, **switch).top(None) != before.top(None)
    assert not forward_passes


@every_ranker
def test_defaults_and_presets_are_valid_values(sample, ranker):
    for preset in (None, *PRESETS):
        values = Settings.parse(ranker, preset).values_for(tag(SAMPLE))
        spelled = {name: parameters_of(ranker)[name].spell(v) for name, v in values.items()}
        assert Settings.parse(ranker, None, spelled).chosen == values


@every_ranker
def test_block_list_and_length_limits(sample, ranker):
    best = texts(rank(sample, ranker))[0]
    assert best not in texts(rank(sample, ranker, blocklist=[best.upper()]))
    lengths = {len(text.split()) for text in texts(rank(sample, ranker, min_words=2, max_words=2))}
    assert lengths == {2}


@every_ranker
def test_own_candidates_need_not_be_noun_phrases(sample, ranker):
    result = rank(sample, ranker, candidate_list="coral reef; go unheard; volcano")
    assert sorted(texts(result)) == ["coral reefs", "go unheard"]
    assert any("volcano" in notice.message for notice in result.notices)


@every_ranker
def test_seeds_pull_related_phrases_up(sample, ranker):
    every_word = {"single_words": True} if "single_words" in parameters_of(ranker) else {}
    plain = rank(sample, ranker, **every_word)
    seeded = rank(sample, ranker, seeds=["hurricane"], seed_weight=1, **every_word)
    assert texts(seeded).index("storms") < texts(plain).index("storms")


@every_ranker
def test_diversity_keeps_the_winner_and_repeats_fewer_words(sample, ranker):
    def distinct_share(result):
        stems = [s for i in result.order[:10] for s in result.candidates[i].terms]
        return len(set(stems)) / len(stems)

    plain, diverse = rank(sample, ranker), rank(sample, ranker, diversity=0.9)
    assert diverse.order[0] == plain.order[0]
    assert sorted(diverse.order) == sorted(plain.order)
    assert distinct_share(diverse) > distinct_share(plain)


@every_ranker
def test_every_candidate_scheme_works(sample, ranker):
    papers, extended = (texts(rank(sample, ranker, candidates=s)) for s in ("papers", "extended"))
    assert "coral reefs" in papers
    assert "go unheard" in texts(rank("Reefs go unheard.", ranker, candidates="ngrams"))
    assert "damaged reef" in set(extended) - set(papers)
