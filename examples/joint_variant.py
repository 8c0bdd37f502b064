import numpy as np

import ukx_core


class StartOnly(ukx_core.Joint):
    """Liang et al.'s ranker, for texts whose end does not sum them up."""

    name = "start-only"

    def boundary(self, nodes, values):
        """Only the distance from the start counts."""
        return np.arange(len(nodes.vectors))
