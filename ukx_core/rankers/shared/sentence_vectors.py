from ukx_core.rankers.shared.maths import unit_vectors  # REMOVE AT MERGE

ROLE, vectors = "sentence_model", unit_vectors  # REMOVE AT MERGE
