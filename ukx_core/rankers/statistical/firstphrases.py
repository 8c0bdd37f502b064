"""The plainest baseline: phrases in the order in which they first appear."""

import numpy as np

from ukx_core.rankers.interface import Ranker, Scores, Text


class FirstPhrases(Ranker):
    """A baseline. The earlier a phrase first appears, the higher it ranks."""

    name = "firstphrases"
    display_name = "First phrases"
    equations = (r"S(c) = 1 - \mathrm{first}(c) / \mathrm{words}",)
    part_help = {"position": "The share of the text that comes after its first appearance."}

    def score(self, text: Text) -> Scores:
        first = np.array([found[0][0] for found in text.occurrences])
        return Scores({"position": 1 - first / len(text.words)})
