"""The parts of the fit of `fusion`: its dev sets, and the objective."""
