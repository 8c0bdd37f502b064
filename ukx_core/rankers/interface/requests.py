"""Turn a ranker's requests into the windows that a model reads, in batches across texts."""

import itertools
import numbers
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ukx_core.encoding import readouts
from ukx_core.encoding.models import Models
from ukx_core.encoding.windows import Unspaced, Window
from ukx_core.errors import ParameterError, PluginError
from ukx_core.notices import Notice
from ukx_core.rankers.maths import Array
from ukx_core.system import progress
from ukx_core.system.cache import Arrays
from ukx_core.text.candidates import Candidate
from ukx_core.text.tagged_document import TaggedDocument

BATCHED_NEEDS = {
    "word_vectors": "model",
    "attention": "model",
    "masked_vectors": "model",
    "phrase_vectors": "sentence_model",
    "word_sum": "model",
    "head_scores": "model",
}
"""A request can ask for any of these. Each is read by the model in that field of `Models`."""
ReadAhead = dict[object, list[Arrays]]
"""What one pass has read of a text, for all the layers and heads of a sweep."""
_READOUTS = {
    "word_vectors": readouts.WordVectors,
    "attention": readouts.WordAttention,
    "masked_vectors": readouts.PieceMax,
    "phrase_vectors": readouts.SentenceVector,
    "word_sum": readouts.WordSum,
    "head_scores": readouts.HeadScores,
}


@dataclass(frozen=True)
class Request:
    """Ask a model to read `passages` for one `need`: `Request("phrase_vectors", ["coral reef"])`.

    A passage is a string or a sequence of words, and by default the passages are the text's own.
    With `first_window`, a passage that is too long for the model is read only as far as it fits.
    `layer` and `heads` count from 1, and by default they are those that the user has chosen.
    """

    need: str
    passages: Sequence[str | Sequence[str]] | None = None
    _: KW_ONLY
    layer: int | None = None
    heads: Sequence[int] | None = None
    first_window: bool = False

    def __post_init__(self) -> None:
        if self.need not in BATCHED_NEEDS or isinstance(self.passages, str):
            raise PluginError(f"a Request takes one of {', '.join(BATCHED_NEEDS)}, and a list")
        if self.heads is not None and self.need != "attention":
            raise ParameterError(f'A request for "{self.need}" cannot choose heads.')
        for number in [*([] if self.layer is None else [self.layer]), *(self.heads or ())]:
            if not isinstance(number, numbers.Integral) or number < 1:
                raise ParameterError(f"A request counts layers and heads from 1, not {number!r}.")


@dataclass
class ModelReader:
    """It holds one ranker's requests for one text, and what the models have read for them."""

    document: TaggedDocument
    candidates: tuple[Candidate, ...]
    models: Models
    layer: int | None
    requests: dict[str, Request] = field(default_factory=dict)
    readings: dict[str, list[Arrays]] = field(default_factory=dict)
    notices: dict[Notice, None] = field(default_factory=dict)
    sentence_layer: int | None = None
    heads: Sequence[int] = ()
    """None of them means all."""
    read_ahead: ReadAhead = field(default_factory=dict)
    _sentences: dict[int, Arrays] = field(default_factory=dict)

    def sentence_attention(self, sentence: int) -> tuple[list[list[str]], Array, Array]:
        encoder, request = self.models.encoder("model"), self.requests.get("attention")
        words = self._as_spaced(*self.document.sentences[sentence])
        window, request = (
            encoder.split(words, for_attention=True)[0],
            request or Request("attention"),
        )
        if (read := self._sentences.get(sentence)) is None:
            by_head = encoder.read([window], readouts.PieceAttention(request.layer or self.layer))
            read = _summed(by_head[0], self.heads_of(request) or range(1, encoder.heads + 1))
            self._sentences = {sentence: read}  # Only the latest, so that memory stays bounded.
        return encoder.piece_names(window), read["pieces"], read["attention"]

    def heads_of(self, request: Request) -> Sequence[int]:
        if request.need != "attention":
            return ()
        heads = self.heads if request.heads is None else request.heads
        if heads:
            encoder = self.models.encoder("model")
            check_heads(encoder.name, encoder.heads, heads)
        return heads

    def readout(self, request: Request) -> readouts.Readout:
        kind = readouts.AttentionByHead if self.heads_of(request) else _READOUTS[request.need]
        default = self.sentence_layer if request.need == "phrase_vectors" else self.layer
        return kind(int(layer) if (layer := request.layer or default) else None)

    def source(self, request: Request) -> object:
        """Identify the windows of a request, without cutting them."""
        passages = None
        if request.passages is not None:
            passages = tuple(e if isinstance(e, str) else tuple(e) for e in request.passages)
        model = getattr(self.models, BATCHED_NEEDS[request.need])
        if passages is None and request.need in ("phrase_vectors", "masked_vectors"):
            return model, id(self.document), request.need, self.candidates, request.first_window
        return model, id(self.document), request.need, passages, request.first_window

    def windows(self, request: Request) -> list[Window]:
        if request.need == "masked_vectors":
            return self._masked_windows()
        passages = self._own_passages(request) if request.passages is None else request.passages
        cut, windows = self._cutter(request), []
        for passage in passages:
            windows += cut(passage)[:1] if request.first_window else cut(passage)
        return windows

    def _cutter(self, request: Request) -> Callable[[str | Sequence[str]], list[Window]]:
        if request.need == "phrase_vectors":
            sentences = self.models.sentence_encoder("sentence_model").sentences
            return lambda passage: (
                [sentences.window(passage)]
                if isinstance(passage, str)
                else sentences.windows(passage, equal=not request.first_window)
            )
        encoder = self.models.encoder("model")
        return lambda passage: encoder.split(
            passage.split() if isinstance(passage, str) else passage,
            equal=request.need == "head_scores",
            for_attention=_READOUTS[request.need].needs_attention,
        )

    def _own_passages(self, request: Request) -> list[Sequence[str]]:
        words = self.document.words
        if request.need == "attention":
            return [self._as_spaced(start, end) for start, end in self.document.sentences]
        if request.need == "phrase_vectors":
            return [*(candidate.text for candidate in self.candidates), words]
        return [self._as_spaced(0, len(words))]

    def _as_spaced(self, start: int, end: int) -> list[str]:
        words, gaps = self.document.words, self.document.gaps
        return [
            words[i] if gaps[i] and i > start else Unspaced(words[i]) for i in range(start, end)
        ]

    def _masked_windows(self) -> list[Window]:
        """Return the first window, and then a copy for each phrase in it, with that one masked."""
        encoder = self.models.encoder("model")
        [words] = self._own_passages(Request("masked_vectors"))
        whole, mask = encoder.split(words)[0], encoder.mask
        windows = [whole]
        for candidate in self.candidates:
            if candidate.occurrences[0][1] <= len(whole.words):
                hidden = {word for at in candidate.occurrences for word in range(*at)}
                masked = ((mask,) * len(w) if i in hidden else w for i, w in enumerate(whole.words))
                windows.append(Window(tuple(masked)))
        return windows


def check_heads(model: str, count: int, heads: Sequence[int]) -> None:
    if count and max(heads, default=0) > count:
        raise ParameterError(f"The model {model} has {count} heads, not {max(heads)}.")


def _summed(by_head: Arrays, heads: Sequence[int]) -> Arrays:
    """Add up some heads of a reading whose attention has them as its last axis."""
    chosen = [head - 1 for head in heads]
    return {
        name: array if name == "words" else array[..., chosen].sum(axis=-1)
        for name, array in by_head.items()
    }


def read_together(wanted: Sequence[tuple[ModelReader, str]]) -> None:
    """Fill each reader's reading of that name. Requests of one kind share a model's batches."""
    asked = [(reader, reader.requests[name]) for reader, name in wanted]
    for (reader, name), read in zip(wanted, _read(asked), strict=True):
        heads = reader.heads_of(reader.requests[name])
        reader.readings[name] = [_summed(window, heads) for window in read] if heads else read


def read_ahead(asked: Sequence[tuple[ModelReader, Request]]) -> None:
    """Read requests that differ in their layers and heads, and keep that for `read_together`."""
    for (reader, request), read in zip(asked, _read(asked), strict=True):
        reader.read_ahead[reader.source(request), reader.readout(request)] = read


def _read(asked: Sequence[tuple[ModelReader, Request]]) -> list[list[Arrays]]:
    """The same windows are read once, however many readouts are wanted of them."""
    keys = [(reader.source(request), reader.readout(request)) for reader, request in asked]
    found: dict[object, list[Arrays]] = {}
    sources: dict[object, tuple[ModelReader, Request, dict[readouts.Readout, None]]] = {}
    for (reader, request), key in zip(asked, keys, strict=True):
        if key in reader.read_ahead:
            found[key] = reader.read_ahead[key]
        else:
            sources.setdefault(key[0], (reader, request, {}))[2][key[1]] = None

    passes: dict[tuple[Models, str, tuple[readouts.Readout, ...]], dict[object, list[Window]]] = {}
    for source, (reader, request, wanted) in sources.items():
        own = reader.models, BATCHED_NEEDS[request.need], tuple(wanted)
        passes.setdefault(own, {})[source] = reader.windows(request)
    flat = {own: list(itertools.chain(*each.values())) for own, each in passes.items()}
    ends = [0, *itertools.accumulate(sum(w.size for w in windows) for windows in flat.values())]
    for own, (start, end) in zip(passes, itertools.pairwise(ends), strict=True):
        models, role, kinds = own
        with progress.portion(start, end, ends[-1]):
            results = models.reader(role).read_several(flat[own], kinds)
        for readout, read in zip(kinds, results, strict=True):
            for array in (array for window in read for array in window.values()):
                array.setflags(write=False)  # Texts that hold the same window share its arrays.
            stream = iter(read)
            for source, windows in passes[own].items():
                found[source, readout] = list(itertools.islice(stream, len(windows)))
    return [found[key] for key in keys]
