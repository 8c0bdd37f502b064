import ukx_core


class Hybrid(ukx_core.Ranker):
    """Both papers' scores, each scaled so that its best is 1, and mixed."""

    name = "hybrid"
    parameters = (ukx_core.Slider("mix", 0.5, low=0, high=1, help="AGRank's share."),)

    def score(self, text, mix):
        graph, joint = text.scores_of("agrank"), text.scores_of("joint").total
        parts = {"agrank": mix * graph.total / graph.total.max()}
        parts["joint"] = (1 - mix) * joint / (joint.max() or 1)
        return ukx_core.Scores(parts, removed=graph.removed)
