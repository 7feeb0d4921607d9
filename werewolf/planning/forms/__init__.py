"""The announce form: one page, made of sections that each fill some fields of a game."""
