"""The ranker `llm` against a mock, for the faults that a real server does not show on demand."""

import json
import threading

import pytest

import ukx_core
from helpers import phrases
from mock_chat import KEY, MockChat, completion, error
from ukx_core import UkxError
from ukx_core.rankers.prompting import chat as client
from ukx_core.system import access, endpoint

TEXT = "Solar panels lose power when dust covers the glass. Mice chew the cables of each panel."
BOTH = ["solar panels", "dust"]
MANY = [f"phrase {n}" for n in range(16)]


def labelled(count):
    return [(f"{TEXT} It is farm {n}.", ["solar panel", "soiling", "cable"]) for n in range(count)]


def prompt_of(request):
    return request["messages"][0]["content"]


def test_phrases_are_found_in_any_form_and_the_others_stay(chat):
    chat.answer = "1. Solar panel\n2. soiling\n3. mouse\n4. solar-panels\n5. Soiling\n6. covering"
    ranking = ukx_core.analyze(TEXT).rank("llm")
    found = {k.text: [TEXT[slice(*span)] for span in k.spans] for k in ranking.top()}
    assert list(found.items()) == [
        ("Solar panel", ["Solar panels"]), ("soiling", []), ("mouse", ["Mice"]),
        ("covering", ["covers"]),
    ]  # fmt: skip
    assert ranking.explain("SOILING").rank == 2
    assert "does not name it" in ranking.explain("glass").reason
    assert all((ranking.explorer(), ranking.walkthrough(), ranking.heatmap()))
    assert phrases(TEXT, ranker="llm", blocklist="soiling", max_words=1) == ["mouse", "covering"]
    assert phrases(TEXT, ranker="llm", seeds="rodent", seed_weight=2, diversity=0.2)[0] == "mouse"
    assert len(chat.requests) == 1 and TEXT in prompt_of(chat.requests[0])


def test_a_phrase_that_begins_or_ends_at_a_hyphen_is_in_the_text(chat):
    text = "Multi-agent systems use neural network-based control. Nets work."
    chat.answer = "agent system\nneural networks\nagent\nagent control\nwork"
    found = {k.text: [text[slice(*at)] for at in k.spans] for k in ukx_core.extract(text, "llm")}
    assert found == {
        "agent system": ["Multi-agent systems"],
        "neural networks": ["neural network-based"],
        "agent": ["Multi-agent"],
        "agent control": [],
        "work": ["work"],
    }
    reason = ukx_core.analyze(text).rank("tfidf").explain("neural network").reason
    assert reason == "It occurs only inside longer words, “neural network-based”."


def test_a_run_is_signed_with_the_model_and_weights_of_the_ranker_that_it_chose_from(chat):
    chat.answer = "cables\ndust"
    systems = ["fusion", {"ranker": "llm", "mode": "choose"}, "llm"]
    runs = ukx_core.evaluate(labelled(1), systems)._runs
    fusion, chosen, generated = (run.provenance for run in runs)
    assert (chosen.model, chosen.weights) == (fusion.model, fusion.weights)
    assert "MiniLM" in chosen.model and chosen.weights
    assert (generated.model, generated.weights) == ("none", "")
    assert chosen.rules != generated.rules


def test_choose_orders_a_rankers_candidates_and_adds_none(chat):
    chat.answer = "cable\nsoiling\nDust"
    ranking = ukx_core.analyze(TEXT).rank("llm", mode="choose", base="tfidf")
    rest = phrases(TEXT, ranker="tfidf", candidates="extended", blocklist=["cables", "dust"])
    assert [k.text for k in ranking.top()] == ["cables", "dust", *rest]
    assert "1 more that were not offered" in ranking.notices[0]
    assert prompt_of(chat.requests[0]).index("\ndust") < prompt_of(chat.requests[0]).index("\ncab")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("<think>1. glass\n2. power</think>\n- solar panels\n- dust", BOTH),
        ("1. Read the text.\n2. Pick terms.\n\n**Final answer:**\n1. solar panels\n2. dust", BOTH),
        (completion("solar panels; dust", reasoning_content="1. glass"), BOTH),
        ('Sure!\n```json\n["solar panels", "dust"]\n```', BOTH),
        ("I will list them:\n1. **solar panels**: they lose power\n2. **dust**", BOTH),
        ("Keyphrases: solar panels, dust.", BOTH),
        (completion("\n".join([*MANY, "phr"]), "length"), MANY),
        ("<thought>glass\npower</thought>\nsolar panels\ndust", BOTH),
        ("Draft:\n- glass\n- power\n\n### Final answer\n- solar panels\n- dust", BOTH),
        ("Draft:\n- glass\n- power\n\nFinal list (top 2):\n- solar panels\n- dust", BOTH),
        ("solar panels\nfinal answer\ndust", ["solar panels", "final answer", "dust"]),
        ("- **dust**: dirt\n- **Keywords**: words", ["dust", "Keywords"]),
        ("I'm glad to help.\n\nsolar panels\ndust", BOTH),
    ],
)
def test_replies_as_models_write_them(chat, answer, expected):
    chat.answer = answer
    assert phrases(TEXT, ranker="llm", top=None) == expected


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("", "reply is empty"),
        (completion(None), "reply is empty"),
        ("<think>Hm.</think>", "reply is empty"),
        ("I'm sorry, but I can't help with dust.", "refused"),
        (completion(None, refusal="No."), "refused"),
        (completion("", "content_filter"), "refused"),
        ("I'm sorry, but I can't do that.\nPlease send another text.\nThank you.", "refused"),
        ("Unfortunately, I cannot do this", "refused"),
        ("<think>\nsolar panels\ndust", "inside its reasoning"),
        ("None", "no list"),
        ("No relevant keyphrases found", "no list"),
        ("Das geht leider nicht, tut mir leid.", "no list"),
        ("The text tells us that panels lose much of their power under dust", "no list"),
        (completion("1. solar panels\n2. du", "length"), "cut off"),
        (completion("<think>" + "\n".join(MANY) + "\n", "length"), "cut off"),
        (error(400, "Too many.", code="context_length_exceeded"), "longer than the context"),
        (error(400, "No.", type="exceed_context_size_error"), "longer than the context"),
        (error(500, "It broke."), "failed on this text"),
    ],
)
def test_a_bad_reply_fails_its_document_by_name(chat, answer, cause):
    chat.answer = lambda request: answer if "farm 0" in prompt_of(request) else "solar panels"
    with pytest.warns(UserWarning, match=f"zero on 1 of 2 documents.*{cause}"):
        (row,) = ukx_core.evaluate(labelled(2), "llm").rows()
    assert (row["failed"], row["F1@10"]) == (1, 25)
    with pytest.raises(UkxError, match=f"no score.*{cause}"):
        ukx_core.evaluate(labelled(1), "llm")


@pytest.mark.parametrize(("repeats", "read"), [(400, 3000), (240, 4096)])
def test_a_server_that_cuts_the_prompt_in_silence_is_found_out(chat, repeats, read):
    chat.answer = completion("dust", prompt_tokens=read)
    with pytest.raises(UkxError, match=f"read {read:,} of about"):
        ukx_core.extract(f"{TEXT} " * repeats, "llm")


def test_a_rate_limit_and_a_timeout_are_retried(chat, monkeypatch):
    monkeypatch.setattr(client, "_TIMEOUT_SECONDS", 2)
    is_over = threading.Event()

    def answer(_):
        if len(chat.requests) == 2:
            is_over.wait()
        return error(429, "Slow down.") if len(chat.requests) == 1 else "dust"

    chat.answer = answer
    assert (phrases(TEXT, ranker="llm"), len(chat.requests)) == (["dust"], 3)
    is_over.set()


def test_a_model_that_refuses_the_usual_options_gets_others(chat):
    refusal = error(400, "Unsupported parameter.", param="max_tokens")
    chat.answer = lambda request: refusal if "max_tokens" in request else "dust"
    assert phrases(TEXT, ranker="llm") == ["dust"]
    assert chat.requests[1]["max_completion_tokens"] == 1000


def test_an_address_without_its_usual_ending_gets_a_hint(chat, monkeypatch):
    chat.answer = error(404, "Not found.")
    with pytest.raises(UkxError, match="Check UKX_LLM_URL and UKX_LLM_MODEL"):
        ukx_core.extract(TEXT, "llm")
    monkeypatch.setenv("UKX_LLM_URL", f"http://{chat.host}")
    with pytest.raises(UkxError, match="usually ends in /v1"):
        ukx_core.extract(TEXT, "llm")


def test_a_wrong_key_stops_the_job_at_once_and_is_not_repeated(chat, caplog):
    chat.answer = error(401, f"Incorrect key: {KEY}")
    with pytest.raises(UkxError, match="refused the key") as raised:
        ukx_core.evaluate(labelled(30), "llm")
    assert len(chat.requests) <= 4
    assert KEY not in f"{raised.value} {raised.value.__cause__} {caplog.text}"


def test_a_batch_is_announced_runs_four_at_a_time_and_resumes(chat, caplog):
    together = threading.Barrier(4, timeout=60)

    def answer(_):
        together.wait()
        return "dust"

    chat.answer = answer
    ukx_core.evaluate(labelled(4), "llm")
    assert "llm sends 4 requests, of about 210 tokens in all, to mock at" in caplog.text
    chat.answer = error(429, "No quota is left.")
    with pytest.raises(UkxError, match="No quota is left"):
        ukx_core.evaluate(labelled(5), "llm")
    chat.answer, chat.requests[:] = "dust", []
    ukx_core.evaluate(labelled(6), "llm", diversity=0.5, reply_tokens=500)
    assert len(chat.requests) == 2 and "llm sends 2 requests" in caplog.text


def test_the_cache_tells_models_and_prompts_apart(chat, monkeypatch):
    ukx_core.extract(TEXT, "llm")
    ukx_core.extract(TEXT, "llm", prompt="Name {its} topics.")
    monkeypatch.setenv("UKX_LLM_MODEL", "other")
    ukx_core.extract(TEXT, "llm")
    assert [each["model"] for each in chat.requests] == ["mock", "mock", "other"]
    assert prompt_of(chat.requests[1]) == f"Name {{its}} topics.\n\n{TEXT}"


def test_a_run_has_its_own_cause_holds_no_key_and_opens_alone(chat, own_runs, monkeypatch):
    chat.answer = f"solar panels\nsoiling\nwind farms\nglass\n{KEY}"
    report = ukx_core.evaluate(labelled(2), ["llm", "tfidf"], prompt="Topics of {text}")
    causes = {row["phrase"]: row["cause"] for row in report.errors() if row["ranker"] == "llm"}
    assert causes == {
        "cable": "unlisted", "wind farms": "invented", "glass": "unrelated", "[key]": "invented",
    }  # fmt: skip
    path, _ = report.save()
    assert KEY not in path.read_text() + report.latex()
    assert f"endpoint:mock at {chat.host}" in json.loads(path.read_text())["provenance"]
    monkeypatch.delenv("UKX_LLM_URL")
    (row,) = ukx_core.evaluate(labelled(2), [path], protocol="absent").rows()
    assert (row["P@M"], row["R@M"], len(chat.requests)) == (33.33, 100, 2)


def test_the_key_goes_only_to_its_own_endpoint(chat, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "openais-own")
    with MockChat() as other:
        chat.answer = error(307, "Moved.", {"Location": f"{other.url}/chat/completions"})
        with pytest.raises(UkxError, match="307"):
            ukx_core.extract(TEXT, "llm")
        assert not other.requests
        assert f"Bearer {KEY}" in chat.requests[0]["headers"].values()
        endpoint.choose(endpoint.URL, other.url)
        ukx_core.extract(TEXT, "llm")
        assert KEY not in str(other.requests) and "openais-own" not in str(other.requests)


def test_nothing_is_contacted_without_a_setup_a_click_or_the_owners_leave(chat, monkeypatch):
    def refused(who, cause):
        monkeypatch.setattr(access, "_look_up", lambda: who)
        with pytest.raises(UkxError, match=cause) as raised:
            ukx_core.extract(TEXT, "llm")
        return str(raised.value)

    refused(access.OWNER, "until you press")
    assert chat.host not in refused(access.VISITOR, "not opened")
    monkeypatch.setenv("UKX_LLM_URL", f"http://me:secret@{chat.host}/v1")
    assert "secret" not in refused(access.PROGRAM, "no login")
    monkeypatch.delenv("UKX_LLM_URL")
    refused(access.PROGRAM, "Set UKX_LLM_URL")
    assert not chat.requests


def test_a_plugin_can_return_phrases_of_its_own(plugins):
    @ukx_core.register
    class Tags(ukx_core.Ranker):
        name = "tags"

        def score(self, text):
            return ukx_core.Scores({"weight": [1, 2]}, phrases=["dust", "energy"])

    found = [(k.text, len(k.spans)) for k in ukx_core.extract(TEXT, "tags")]
    assert found == [("energy", 0), ("dust", 1)]
