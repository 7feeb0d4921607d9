"""Readers that serve one ruleset, and so may name its roles: the cards of composed games."""
