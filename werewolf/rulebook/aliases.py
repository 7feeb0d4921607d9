"""Names for anonymous players, and something for bots to say."""

from django.utils.translation import gettext_lazy as _

from werewolf.rulebook import texts

ALIAS_THEMES = {"animals": _("Animals"), "garden": _("Trees and flowers"), "pantry": _("Things to eat")}


def aliases(theme: str, language: str) -> list[str]:
    """Enough for the largest game, and too unlike each other for a slip of the thumb to turn one into another."""
    return list(texts.read(language, "cast")["aliases"][theme])


def bot_line(language: str, variant: int, suspect: str) -> str:
    """A remark about the player with this name. Any number is a variant."""
    lines: list[str] = texts.read(language, "cast")["bot_lines"]
    return lines[variant % len(lines)].format(name=suspect)
