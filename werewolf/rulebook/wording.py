"""A rulebook's words, bound to one game's names."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game_core import Answered, Ask, Event, Phase, Refusal, SetupError, Step, rules_for
from werewolf.rulebook import refusals, sentences
from werewolf.rulebook.rulesets import rulebook_for
from werewolf.rulebook.terms import AnnouncedGame, AskWords, RoleWords

CUSTOM_GLYPH = "✨"


class Wording:
    """Puts a game's roles, asks and events into words.

    Everything that it returns is plain text, in the language that is active at the call.

    `dealt_roles` is a view's `dealt`: with it, a promoted player is called so by those who know. Without `renamed`,
    roles keep their usual names instead of those of the game's setting.
    """

    def __init__(
        self,
        game: AnnouncedGame,
        seat_names: Sequence[str] | Mapping[int, str] = (),
        dealt_roles: Mapping[int, str] | None = None,
        *,
        renamed: bool = True,
    ) -> None:
        self.game = game
        self.rulebook = rulebook_for(game, renamed=renamed)
        self.seat_names = seat_names
        self.role_names = game.role_names if renamed else {}
        self.dealt_roles = dealt_roles or {}
        self._own_roles = {
            role["id"]: RoleWords(CUSTOM_GLYPH, role["name"], role.get("text", "")) for role in game.custom_roles
        }

    def _role(self, id: str) -> RoleWords:
        return self._own_roles.get(id) or self.rulebook.roles[id]

    def name(self, seat: int) -> str:
        return self.seat_names[seat]

    def names(self, seats: Iterable[int], *, centre: bool = False) -> str:
        """Lists seats or centre cards, such as "Anna and Bert", "card 1 and card 3" or "nobody"."""
        return listed(_("card {number}").format(number=seat) if centre else self.name(seat) for seat in seats)

    def role(self, id: str, dealt: str | None = None) -> str:
        """A role's name as it stands in the middle of a sentence; a heading wants `capfirst`."""
        if dealt is None or dealt != self.rulebook.heir or id not in self.rulebook.inherited:
            return self.role_names.get(id) or str(self._role(id).name)
        if self.role_names.get(id) or self.role_names.get(dealt):
            return f"{self.role(id)} ({self.role(dealt)})"
        return str(self.rulebook.inherited[id])

    def role_description(self, id: str) -> str:
        return str(self._role(id).description)

    def glyph(self, role: str) -> str:
        return self._role(role).glyph

    def side(self, id: str | None) -> str:
        return str(self.rulebook.sides[id].name) if id else listed(())

    def victory(self, side: str | None) -> str:
        return str(self.rulebook.sides[side].victory) if side else _("Nobody has won.")

    def phase(self, phase: Phase) -> str:
        return self.rulebook.phases[phase.id].format(count=phase.count) if phase.number else _("The deal")

    def step(self, step: Step) -> str:
        return str(self.rulebook.steps[step.id])

    def room(self, team: str) -> str:
        return str(self.rulebook.rooms[self.rulebook.room_kind(team)])

    def cause(self, id: str) -> str:
        return str(self.rulebook.causes[id].label)

    def ask(self, ask: Ask | str) -> AskWords:
        """An ask's `label`, `question` and `button`. An id alone means a question, or else a standing order."""
        if isinstance(ask, str):
            return self.rulebook.asks.get(ask) or self.rulebook.orders[ask]
        return (self.rulebook.orders if ask.standing else self.rulebook.asks)[ask.id]

    def receipt(self, ask: Ask | str, targets: Iterable[int]) -> str:
        """The confirmation of an answer, such as "Your vote: Anna."."""
        return self.ask(ask).receipt.format(names=self._targets(ask if isinstance(ask, str) else ask.id, targets))

    def targets(self, answer: Answered) -> str:
        """Whom or what an answer names."""
        return self._targets(answer.ask, answer.targets)

    def _targets(self, ask: str, targets: Iterable[int]) -> str:
        if not (targets := tuple(targets)) and (own := self.ask(ask).no_target):
            return str(own)
        return self.names(targets, centre=ask in self._asks_for_cards)

    @cached_property
    def _asks_for_cards(self) -> set[str]:
        return {verb.id for verb in rules_for(self.game.setup).verbs if verb.centre}

    def refusal(self, error: Refusal | SetupError) -> str:
        return refusals.flaw(self, error) if isinstance(error, SetupError) else refusals.refusal(self, error)

    def warning(self, code: str) -> str:
        return str(self.rulebook.warnings[code])

    def sentence(self, event: Event, *, you: int | None = None) -> str:
        """What happened, addressed to the seat `you` where it is about him; "" for bookkeeping."""
        return sentences.sentence(self, event, you)


def listed(items: Iterable[str]) -> str:
    words = list(items)
    text = words[0] if len(words) == 1 else get_text_list(words, pgettext("list", "and"))
    return str(text) or pgettext("list", "nobody")
