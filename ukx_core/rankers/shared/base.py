from ukx_core.rankers.interface.parameters import PRESETS as PRESETS  # REMOVE AT MERGE
from ukx_core.rankers.shared.maths import Array as Array  # REMOVE AT MERGE
