"""The announce form: one page, made of parts that each fill some fields of a game."""
