"""Let other processes of this machine use this one's encoders, so that a GPU holds one copy."""

import pickle
import secrets
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from typing import Any

from ukx_core.encoding.encoder import Encoder, Readings
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Window
from ukx_core.system import access

_REQUESTS_AT_ONCE, _WAITING_REQUESTS = 4, 64


@dataclass(frozen=True)
class ServedModels(Models):
    """In a worker these cut windows and use the cache, but never load a model's weights."""

    address: str
    """A Unix socket or a named pipe, which no other machine can reach."""
    key: bytes = field(repr=False)

    def encoder(self, role: str) -> Encoder:
        return _served_encoder(getattr(self, role), self)


class _ServedEncoder(Encoder):
    def __init__(self, name: str, models: ServedModels) -> None:
        super().__init__(name, "cpu", models.precision)
        self._models = models

    def run(
        self, wanted: Sequence[Window], readout: Readout, in_fp32: bool = False
    ) -> Iterator[Readings]:
        if wanted:
            with Client(self._models.address, authkey=self._models.key) as connection:
                # `send` would put a readout's tensors into shared memory.
                connection.send_bytes(pickle.dumps((self.name, wanted, readout)))
                answer = connection.recv()
            if isinstance(answer, Exception):
                raise answer
            yield dict(zip(wanted, answer, strict=True))


_served_encoder = cache(_ServedEncoder)


@contextmanager
def serving(models: Models, precision: str) -> Iterator[ServedModels]:
    """Yield the models for workers. `precision` is the one that `models` have on their device."""
    key, is_over = secrets.token_bytes(32), threading.Event()
    answer = access.carried(_answer)

    def accept() -> None:
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as threads:
            while not is_over.is_set():
                with suppress(OSError, EOFError, AuthenticationError):  # A worker was stopped.
                    threads.submit(answer, models, listener.accept())

    with Listener(backlog=_WAITING_REQUESTS, authkey=key) as listener:
        thread = threading.Thread(target=accept, daemon=True)
        thread.start()
        address = str(listener.address)
        try:
            yield ServedModels(
                **asdict(models) | {"precision": precision}, address=address, key=key
            )
        finally:
            is_over.set()
            Client(address).close()  # Only a connection ends the wait for one.
            thread.join()


def _answer(models: Models, connection: Any) -> None:
    with connection:
        name, wanted, readout = pickle.loads(connection.recv_bytes())
        readings: Readings = {}
        try:
            for batch in replace(models, model=name).encoder("model").run(wanted, readout):
                readings |= batch
        except Exception as error:
            connection.send(error)
        else:
            connection.send([readings[window] for window in wanted])
