"""A member's games, roles, wins and reliability: finished real games only, and only those that the reader may read."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from forum.access import Reader
from forum.models import Persona
from forum.policy import Policy
from werewolf.archive.finished import games_over
from werewolf.archive.summaries import PlayerResult, summary_of
from werewolf.games.models import Game, Player
from werewolf.rulebook import Wording

RECENT_GAMES = 5


class Appearance(NamedTuple):
    game: Game
    result: PlayerResult
    role: str  # With its glyph, and under the ruleset's name for it, so that it adds up across settings.
    alias: str
    was_replaced: bool


class ArchivePolicy(Policy):
    def profile(self, request: HttpRequest, persona: Persona) -> str:
        played = appearances(seats_of(persona, request.user))
        led = _counting(request.user).filter(leaders=persona.account_id).count()
        if not (played or led):
            return ""
        rounds = sum(each.result.rounds for each in played)
        kept = rounds - sum(each.result.missed for each in played)
        roles = Counter(each.role for each in played)
        wins = Counter(each.role for each in played if each.result.won)
        context = {
            "persona": persona,
            "played": len(played),
            "won": wins.total(),
            "led": led,
            "rounds": rounds,
            "kept": kept,
            "reliability": 100 * kept // rounds if rounds else None,
            "roles": [(role, count, wins[role]) for role, count in roles.most_common()],
            "appearances": played[:RECENT_GAMES],
        }
        return render_to_string("archive/profile.html", context)


def seats_of(persona: Persona, reader: Reader) -> QuerySet[Player]:
    seats = Player.objects.filter(persona__account=persona.account_id, game__in=_counting(reader))
    return seats.select_related("game__summary", "persona").order_by("-game__ended_at", "game__title")


def appearances(seats: Iterable[Player]) -> list[Appearance]:
    found = []
    for player in seats:
        game = player.game
        if (summarised := summary_of(game).players.get(player.pk)) is None:
            continue
        result = PlayerResult(*summarised)
        words = Wording(game, renamed=False)
        role = f"{words.glyph(result.role)} {words.role(result.role)}"
        alias = player.persona.name if game.is_anonymous else ""
        found.append(Appearance(game, result, role, alias, player.stage == Player.Stage.REPLACED))
    return found


def _counting(reader: Reader) -> QuerySet[Game]:
    return games_over(reader).filter(status=Game.Status.FINISHED, is_practice=False)
