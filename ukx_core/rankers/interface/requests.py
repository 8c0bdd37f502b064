"""Turn a ranker's requests into the windows that a model reads, in batches across texts."""

import itertools
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from ukx_core.encoding import readouts
from ukx_core.encoding.models import Models
from ukx_core.encoding.windows import Window
from ukx_core.errors import PluginError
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


@dataclass(frozen=True)
class Request:
    """Ask a model to read `passages` for one `need`: `Request("phrase_vectors", ["coral reef"])`.

    A passage is a string or a sequence of words, and by default the passages are the text's own.
    With `first_window`, a passage that is too long for the model is read only as far as it fits.
    """

    need: str
    passages: Sequence[str | Sequence[str]] | None = None
    _: KW_ONLY
    layer: int | None = None
    first_window: bool = False

    def __post_init__(self) -> None:
        if self.need not in BATCHED_NEEDS or isinstance(self.passages, str):
            raise PluginError(f"a Request takes one of {', '.join(BATCHED_NEEDS)}, and a list")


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
    _sentences: dict[int, Arrays] = field(default_factory=dict)

    def sentence_attention(self, sentence: int) -> tuple[list[list[str]], Array, Array]:
        encoder = self.models.encoder("model")
        window = encoder.split(self.document.words[slice(*self.document.sentences[sentence])])[0]
        if (read := self._sentences.get(sentence)) is None:
            read = encoder.read([window], readouts.PieceAttention())[0]
            self._sentences = {sentence: read}  # Only the latest, so that memory stays bounded.
        return encoder.piece_names(window), read["pieces"], read["attention"]

    def readout(self, request: Request) -> readouts.Readout:
        layer = request.layer or self.layer
        match request.need:
            case "word_vectors":
                return readouts.LayerVectors(layer) if layer else readouts.WordVectors()
            case "attention":
                return readouts.WordAttention()
            case "masked_vectors":
                return readouts.PieceMax()
            case "word_sum":
                return readouts.WordSum()
            case "phrase_vectors":
                return self.models.encoder("sentence_model").sentence_model.readout
        if layer is None:
            raise PluginError(f'A request for "{request.need}" must name a layer.')
        return readouts.HeadScores(layer)

    def windows(self, request: Request) -> list[Window]:
        if request.need == "masked_vectors":
            return self._masked_windows()
        passages = self._own_passages(request) if request.passages is None else request.passages
        encoder, windows = self.models.encoder(BATCHED_NEEDS[request.need]), []
        for passage in passages:
            if request.need != "phrase_vectors":
                words = passage.split() if isinstance(passage, str) else passage
                found = encoder.split(words, equal=request.need == "head_scores")
            elif isinstance(passage, str):
                found = [encoder.sentence_model.window(passage)]
            else:
                found = encoder.sentence_model.windows(passage, equal=not request.first_window)
            windows += found[:1] if request.first_window else found
        return windows

    def _own_passages(self, request: Request) -> list[Sequence[str]]:
        words = self.document.words
        if request.need == "attention":
            return [words[start:end] for start, end in self.document.sentences]
        if request.need == "phrase_vectors":
            return [*(candidate.text for candidate in self.candidates), words]
        return [words]

    def _masked_windows(self) -> list[Window]:
        """Return the first window, and then a copy for each phrase in it, with that one masked."""
        encoder = self.models.encoder("model")
        whole, mask = encoder.split(self.document.words)[0], encoder.mask
        windows = [whole]
        for candidate in self.candidates:
            if candidate.occurrences[0][1] <= len(whole.words):
                hidden = {word for at in candidate.occurrences for word in range(*at)}
                masked = ((mask,) * len(w) if i in hidden else w for i, w in enumerate(whole.words))
                windows.append(Window(tuple(masked)))
        return windows


def read_together(wanted: Sequence[tuple[ModelReader, str]]) -> None:
    """Fill each reader's reading of that name. Requests of one kind share a model's batches."""
    passes: dict[tuple[Models, str, readouts.Readout], list[Window]] = {}
    shares = []
    for reader, name in wanted:
        request = reader.requests[name]
        key = reader.models, BATCHED_NEEDS[request.need], reader.readout(request)
        windows = reader.windows(request)
        passes.setdefault(key, []).extend(windows)
        shares.append((key, len(windows)))
    ends = [0, *itertools.accumulate(sum(w.size for w in windows) for windows in passes.values())]
    streams = {}
    for key, (start, end) in zip(passes, itertools.pairwise(ends), strict=True):
        models, role, readout = key
        with progress.portion(start, end, ends[-1]):
            streams[key] = iter(models.encoder(role).read(passes[key], readout))
    for (reader, name), (key, count) in zip(wanted, shares, strict=True):
        reader.readings[name] = list(itertools.islice(streams[key], count))
        for window in reader.readings[name]:
            for array in window.values():
                array.setflags(write=False)  # Texts that hold the same window share its arrays.
