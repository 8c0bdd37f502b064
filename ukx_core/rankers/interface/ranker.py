"""The base class of every ranker."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from ukx_core.rankers.interface.parameters import Parameter, Preset, Values
from ukx_core.rankers.interface.requests import BATCHED_NEEDS, Request
from ukx_core.rankers.interface.scores import Scores
from ukx_core.rankers.interface.steps import SourcePaper
from ukx_core.rankers.interface.text import Text


class Ranker:
    """Subclass it, give it a `name` and write `score`. The app shows the subclass's docstring.

    >>> class Longest(Ranker):
    ...     name = "longest"
    ...
    ...     def score(self, text):
    ...         return [len(phrase) for phrase in text.phrases]

    docs/plugins.md describes every member.
    """

    # A plug-in has attributes of its own, so a new member must not take a likely name.
    name: str
    display_name: str = ""
    equations: Sequence[str] = ()
    part_help: Mapping[str, str] = {}
    parameters: Sequence[Parameter] = ()
    dataset_presets: Mapping[str, Preset] = {}
    needs: Sequence[str] = ()
    layer: int | None = None
    candidates: str = "papers"
    models_for_english_only: bool = False
    has_graph: bool = False
    has_vectors: bool = False
    fitted_weights: object = None
    source_paper: SourcePaper | None = None

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        """Return defaults that suit this text, given the values that the user has chosen.

        The text has no phrases yet, and no model can be read.
        """
        return {}

    def needs_for(self, values: Values) -> Sequence[str]:
        """Name the rankers whose scores it asks for only with these parameter values."""
        return ()

    def model_requests(self, text: Text, *_: Any, **structural: Any) -> Mapping[str, Request]:
        """Name what the models must read for `prepare`, so that many texts can share a batch."""
        return {need: Request(need) for need in self.needs if need in BATCHED_NEEDS}

    def prepare(self, text: Text, *_: Any, **structural: Any) -> Any:
        """Do the slow work once for a text, and return what `score` reads as `text.prepared`.

        Each structural parameter comes as a keyword argument, and another value prepares anew.
        """
        return None

    def score(
        self, text: Text, *_: Any, **parameters: Any
    ) -> ArrayLike | Mapping[str, ArrayLike] | Scores:
        """Return a number for each phrase, named parts that add up to it, or `Scores`.

        Higher is better. Each parameter comes as a keyword argument.
        """
        raise NotImplementedError
