"""Names for anonymous players, and something for bots to say."""

from django.utils.translation import gettext_lazy as _

from werewolf.rulebook import texts

ALIAS_THEMES = {"animals": _("Animals"), "garden": _("Trees and flowers"), "pantry": _("Food")}


def aliases(theme: str, language: str) -> list[str]:
    """Lists a theme's aliases: enough for the largest game, and too unlike for a typo to turn one into another."""
    return list(texts.read(language, "players")["aliases"][theme])


def bot_line(language: str, variant: int, suspect: str) -> str:
    """A remark about the player with this name. Any number is a variant."""
    lines: list[str] = texts.read(language, "players")["bot_lines"]
    return lines[variant % len(lines)].format(name=suspect)
