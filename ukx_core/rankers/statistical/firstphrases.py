"""The plainest baseline: phrases in the order in which they first appear."""

import numpy as np

from ukx_core.rankers.shared.base import Context, Method, Scores


class FirstPhrases(Method[None]):
    name = "firstphrases"
    title = "First phrases"
    summary = "A baseline. The earlier a phrase first appears, the higher it ranks."
    equations = (r"S(c) = 1 - \mathrm{first}(c) / \mathrm{words}",)
    part_help = {"position": "The share of the text that comes after its first appearance."}

    def score(self, context: Context, prepared: None) -> Scores:
        first = np.array([candidate.occurrences[0][0] for candidate in context.candidates])
        return Scores({"position": 1 - first / len(context.document.words)})
