from ukx_core.api.report import evaluate as evaluate  # REMOVE AT MERGE
