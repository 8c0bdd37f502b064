import numpy as np

import ukx_core


class Echo(ukx_core.Ranker):
    """A phrase wins by being close in meaning to the text, and by coming back in it."""

    name = "echo"
    needs = ["phrase_vectors"]
    parameters = [
        ukx_core.Slider("recurrence", 0.2, low=0, high=1, help="What coming back is worth."),
    ]

    def score(self, text, recurrence):
        counts = np.array([len(found) for found in text.occurrences])
        return {
            "meaning": text.phrase_vectors @ text.vector,
            "recurrence": recurrence * np.log(counts),
        }
