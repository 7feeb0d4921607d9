"""The parts of planning that serve one ruleset."""
