"""Reads, plays and exports game scripts: see docs/scripts.md."""
