"""Cluster vectors into any number of themes, and lay them out on a map.

The steps whose time grows with the square of the number of vectors see only the first ones, so
these must be a fair sample.
"""

from functools import cached_property

import numpy as np
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array

_SAMPLE, _ON_THE_MAP = 2000, 1000
_NEIGHBOURS = 8
_SAME_VECTOR = 1e-3  # Texts that differ only in letter case lie closer than this.
_FEWEST_FOR_TSNE = 10


class Clustering:
    def __init__(self, vectors: Array) -> None:
        self.vectors = _nearer_to_neighbours(vectors)
        sample = self.vectors[:_SAMPLE]
        self._tree = hierarchy.ward(sample) if len(sample) > 1 else None

    def labels(self, count: int) -> Array:
        """Cut Ward's tree into at most `count` clusters, and let k-means settle their borders."""
        if self._tree is None:
            return np.zeros(len(self.vectors), int)
        count = min(count, 1 + int((self._tree[:, 2] > _SAME_VECTOR).sum()))
        sample, cut = self.vectors[:_SAMPLE], hierarchy.fcluster(self._tree, count, "maxclust")
        centres = np.array([sample[cut == label].mean(axis=0) for label in np.unique(cut)])
        with _one_thread():
            labels: Array = KMeans(len(centres), init=centres, n_init=1).fit_predict(self.vectors)
        return labels

    @cached_property
    def places(self) -> Array:
        """The x and the y of the first vectors, with similar ones close together."""
        shown = self.vectors[:_ON_THE_MAP]
        start = np.column_stack(maths.two_main_axes(shown))
        if len(shown) < _FEWEST_FOR_TSNE or not start.std():
            return start
        layout = TSNE(
            perplexity=min(30, len(shown) / 4), init=start * 1e-4 / start.std(), max_iter=400,
            random_state=0,
        )  # fmt: skip
        with _one_thread():
            places: Array = layout.fit_transform(shown)
        return places


def _one_thread() -> threadpool_limits:
    """Several threads add numbers up in a changing order, and the result would change too."""
    return threadpool_limits(1, "openmp")


def _nearer_to_neighbours(vectors: Array) -> Array:
    """Move each vector halfway to its nearest neighbours, which makes clusters more distinct."""
    count = 1 + min(_NEIGHBOURS, len(vectors) // 10)  # The nearest one is often the vector itself.
    finder = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(vectors[:_SAMPLE])
    links = finder.kneighbors_graph(vectors).astype(np.float32)
    return maths.unit(vectors + maths.unit(links @ vectors[:_SAMPLE]))
