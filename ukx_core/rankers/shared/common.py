from ukx_core.rankers.shared.parameters import COMMON as COMMON  # REMOVE AT MERGE
from ukx_core.rankers.shared.parameters import LANGUAGE as LANGUAGE  # REMOVE AT MERGE
