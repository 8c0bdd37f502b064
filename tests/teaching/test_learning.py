import json
from dataclasses import replace

import numpy as np
import pytest
from pydantic import BaseModel, ValidationError

import ukx_core
from helpers import EMBEDDED, FIXTURES, SAMPLE, phrases, rank, write_jsonl
from ukx_core import Profile
from ukx_core.evaluation import storage
from ukx_core.rankers.fusion.ranker import SIGNALS
from ukx_core.teaching.fit import fit
from ukx_core.teaching.learn import _PREFERENCES, cross_validated
from ukx_core.teaching.lesson import NAMES, Memory, lesson

TEXTS = [document.text for document in EMBEDDED.documents]


def single_words(text):
    return phrases(text, specificity=0, max_words=1, top=5)


@pytest.fixture(scope="module")
def labelled():
    return [(text, single_words(text)) for text in TEXTS[1:9]]


@pytest.fixture(scope="module")
def profile(labelled):
    return ukx_core.teach(labelled)


def test_a_style_is_learned_without_a_model_and_carries_to_a_new_text(labelled, forward_passes):
    profile = ukx_core.teach(labelled)
    assert forward_passes == []
    assert "you prefer shorter phrases" in profile.summary
    before, after = (
        len({*single_words(SAMPLE)} & {*phrases(SAMPLE, top=5, profile=p)}) for p in (None, profile)
    )
    assert after >= before + 2


def test_remembered_phrases_are_a_named_part_and_a_set_weight_stays():
    profile = Profile("", {"memory": 2}, {"memory": 0}, {"Diver": 3}, {"boat noises": 1}, ())
    result = rank(SAMPLE, "fusion", profile=profile, position=1)
    memory = result.scores.parts["memory"]
    assert memory[result.find("divers")] == pytest.approx(2 * np.log(4))
    assert memory[result.find("boat noise")] == pytest.approx(-2 * np.log(2))
    assert (np.count_nonzero(memory), result.values["position"]) == (2, 1)
    assert "memory" not in rank(SAMPLE, "fusion").scores.parts


def lessons_of(documents):
    return [lesson(document, rank(document.text, "fusion")) for document in documents]


def test_an_unmarked_phrase_of_a_partly_marked_text_plays_no_part():
    document = replace(
        EMBEDDED.documents[0],
        keyphrases=["divers"],
        rejected_keyphrases=("boat noise",),
        partly_marked=True,
    )
    (partial,) = lessons_of([document])
    assert (len(partial.keys), set(partial.rejected.values())) == (2, {"boat noise"})
    only_ticks = lessons_of([replace(document, rejected_keyphrases=())])
    assert not fit(only_ticks).any()
    assert fit(lessons_of([replace(document, rejected_keyphrases=(), partly_marked=False)])).any()


def test_the_gain_is_measured_on_other_documents_than_were_fitted():
    """Each text's worst phrases, which only a memory of that very text could find."""
    documents = [
        replace(r, keyphrases=[k.text for k in rank(r.text, "fusion").top(None)[12::4]])
        for r in EMBEDDED.documents[:4]
    ]
    lessons = lessons_of(documents)
    assert not any(each.inputs(Memory([each]))[:, NAMES.index("memory")].any() for each in lessons)
    held_out = [
        each.score(fit(rest := [other for other in lessons if other is not each]), Memory(rest))
        for each in lessons
    ]
    assert cross_validated(lessons)[1] == pytest.approx(np.mean(held_out), abs=1e-6)


def test_too_few_marks_or_no_gain_keep_the_defaults(labelled):
    agreeing = [(text, phrases(text)) for text in TEXTS[:4]]
    for data, reason in (
        (labelled[:2], "Too few"),
        (labelled[:1] * 5, "Too few"),
        (agreeing, "No gain"),
    ):
        profile = ukx_core.teach(data)
        assert profile.summary.startswith(reason)
        assert ukx_core.extract(SAMPLE, profile=profile) == ukx_core.extract(SAMPLE)


@pytest.mark.parametrize("wrong", [{"text": "a"}, ["a text"], [("a text", 3)], 7])
def test_a_wrong_kind_of_collection_is_refused(wrong):
    with pytest.raises(ukx_core.UkxError):
        ukx_core.teach(wrong)


def test_the_command_makes_the_same_profile_and_runs_record_it(ukx, tmp_path, labelled, profile):
    data = write_jsonl(tmp_path / "a.jsonl", [{"text": t, "keyphrases": k} for t, k in labelled])
    path = tmp_path / "profile.json"
    assert ukx("teach", data, "--output", path).out == profile.summary + "\n"
    assert Profile.load(path) == profile
    assert labelled[0][0][40:70] not in path.read_text()
    assert ukx("teach", data, "--output", data).status == 2

    first = json.loads(ukx("extract", data, "--profile", path, "--format", "json").out)[0]
    assert [k["text"] for k in first["keyphrases"]] == phrases(labelled[0][0], profile=path)
    assert first["notices"] == [f"Taught, not unsupervised: ranked with the profile {profile!r}."]

    scored = ukx("evaluate", data, "--profile", path, "--save", "--format", "json")
    assert "taught on 8 of these documents" in scored.err
    assert f"profile={profile!r}" in json.loads(scored.out)[0]["signature"]
    path.unlink()
    saved = scored.err.split("Saved ")[1].strip()
    assert ukx("evaluate", "--repeat", saved, "--format", "json").out == scored.out


def test_format_version_1_opens_whole(tmp_path):
    profile = Profile.load(FIXTURES / "profile-v1.json")
    profile.save(tmp_path / "again.json")
    stored = json.loads((FIXTURES / "profile-v1.json").read_bytes())
    assert json.loads((tmp_path / "again.json").read_bytes()) == stored
    taught, default = (" ".join(phrases(SAMPLE, profile=each)) for each in (profile, None))
    assert len(taught.split()) < len(default.split())  # It was taught to prefer shorter phrases.
    assert storage.open_run(FIXTURES / "run-v2.json").settings.profile == profile


def test_a_profile_keeps_its_name_in_a_field_of_another_model():
    class Holder(BaseModel):
        profile: Profile | None

    whole_numbers = Profile("", {"memory": 2}, {"memory": 0}, {"diver": 3}, {}, ())
    for profile in (Profile.load(FIXTURES / "profile-v1.json"), whole_numbers):
        again = Holder.model_validate_json(Holder(profile=profile).model_dump_json()).profile
        assert (repr(again), again.summary) == (repr(profile), profile.summary)
    assert repr(whole_numbers) == "taught-a18cdb92"
    with pytest.raises(ValidationError, match="Field required"):
        Holder(profile={})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Update ukx"),
        ({"format": "ukx-run"}, "is not a ukx-profile"),
        ({"weights": {"position": "high"}}, "at weights.position. It must be a number"),
        ({"weights": {"position": float("nan")}}, "at weights.position. It must be a number"),
        ({"weights": {"position": 1}}, "lacks a weight"),
        ({"weights": {"luck": 1}, "default_weights": {"luck": 0}}, "no weight 'luck'"),
        ({"accepted": None}, "damaged at accepted"),
        (None, "not JSON"),
    ],
)
def test_a_damaged_or_newer_profile_says_what_is_wrong(ukx, tmp_path, change, message):
    content = (FIXTURES / "profile-v1.json").read_text()
    (tmp_path / "p.json").write_text(
        json.dumps(json.loads(content) | change) if change else content[:99]
    )
    (tmp_path / "a.txt").write_text("Solar panels work.")
    refused = ukx("extract", tmp_path / "a.txt", "--profile", tmp_path / "p.json")
    assert (refused.status, refused.out) == (2, "")
    assert message in refused.err


def test_a_summary_can_describe_a_change_in_any_weight():
    assert set(_PREFERENCES) == set(SIGNALS)
