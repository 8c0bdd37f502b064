"""A short text waits for one batch of a long text at most."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ukx_core.encoding import hub
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import WordSum
from ukx_core.system.fair_lock import FairLock

pytestmark = pytest.mark.usefixtures("empty_cache")


def wait_for_a_second_thread(lock):
    deadline = time.monotonic() + 60
    while len(lock._queue) < 2:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_a_thread_that_asks_again_goes_behind_one_that_waits():
    lock, order = FairLock(), []

    def take(name):
        with lock:
            order.append(name)

    with ThreadPoolExecutor() as pool:
        with lock:
            pool.submit(take, "waiting")
            wait_for_a_second_thread(lock)
        take("again")
    assert order == ["waiting", "again"]


def test_an_interrupted_wait_leaves_the_queue(monkeypatch):
    def interrupt(predicate):
        raise KeyboardInterrupt

    lock = FairLock()
    monkeypatch.setattr(lock._changed, "wait_for", interrupt)
    with pytest.raises(KeyboardInterrupt), lock:
        pass
    assert not lock._queue


def test_a_short_text_is_read_after_the_first_batch_of_a_long_one(tiny_bert):
    encoder = Encoder(str(tiny_bert()), "cpu", "fp32")
    long = [encoder.split([letter] * 500)[0] for letter in "abc"]
    network, lengths = encoder.network(), []

    def recorded(layout, readout):
        if not lengths:
            pool.submit(encoder.read, encoder.split(["reef"]), WordSum())
            wait_for_a_second_thread(encoder._lock)
        lengths.extend(layout.lengths.tolist())
        return network(layout, readout)

    encoder._network = recorded
    with ThreadPoolExecutor() as pool:
        encoder.read(long, WordSum())
    assert lengths == [502, 3, 502, 502]


def test_the_prompt_model_gives_a_turn_between_batches(monkeypatch):
    prompter, sizes = Models.choose().prompter(), []
    go_on = prompter._continue

    def recorded(begun, endings):
        if not sizes:
            pool.submit(take_a_turn)
            wait_for_a_second_thread(prompter._lock)
        sizes.append(len(endings))
        return go_on(begun, endings)

    def take_a_turn():
        with prompter._lock:
            sizes.append("other")

    monkeypatch.setattr(prompter, "_continue", recorded)
    with ThreadPoolExecutor() as pool:
        prompter.log_probabilities("Reefs bleach.", "It is", ["reefs"] * 17)
    assert sizes == [16, "other", 1]


def test_loading_one_model_does_not_hold_up_another(tiny_bert, monkeypatch):
    models, locate = Models.choose(model=tiny_bert()), hub.locate
    models.encoder("sentence_model")
    is_loading, may_go_on = threading.Event(), threading.Event()

    def slowly(name):
        is_loading.set()
        may_go_on.wait()
        return locate(name)

    monkeypatch.setattr(hub, "locate", slowly)
    with ThreadPoolExecutor() as pool:
        pool.submit(models.encoder, "model")
        try:
            assert is_loading.wait(60)
            assert pool.submit(models.encoder, "sentence_model").result(60).name == (
                DEFAULT_SENTENCE_MODEL
            )
        finally:
            may_go_on.set()
