"""Games written down: see docs/scripts.md."""
