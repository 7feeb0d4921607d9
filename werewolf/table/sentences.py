"""Puts a view into words: who died, how the vote went, a player's own card, and the trace rule."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game_core import Answered, Setup, View
from game_core.events import REMOVED, Died, NobodyDied, VotesCounted
from game_core.rulesets.table import settings
from game_core.rulesets.table.events import AbilitySpent, Listened
from game_core.rulesets.table.roles import WOLF_TRACE, WOLVES
from werewolf.table.words import ROLE_NAMES, SOUND_NAMES

Names = Mapping[int, str]


@dataclass(frozen=True)
class PhaseResult:
    lines: list[str]
    tally: list[tuple[str, list[str]]]  # each name with its voters, the most first


def outcome(view: View, phase: int, names: Names) -> PhaseResult:
    """Put a phase's result into words.

    A night's dead are named without a cause, which would tell that the witch had been at work.
    """
    lines = [_death(death, names) for death in view.events(Died, phase=phase)]
    quiet = {"quiet_night": _("Nobody died in the night."), "tie": _("A tie: nobody hangs.")}
    lines += [quiet.get(event.why, _("No votes: nobody hangs.")) for event in view.events(NobodyDied, phase=phase)]
    voters: dict[int, list[str]] = {}
    for counted in view.events(VotesCounted, phase=phase):
        for voter, target in counted.votes:
            voters.setdefault(target, []).append(names[voter])
    return PhaseResult(
        lines, sorted(((names[seat], who) for seat, who in voters.items()), key=lambda row: -len(row[1]))
    )


def _death(death: Died, names: Names) -> str:
    sentences = {"hanged": _("%(name)s hangs: %(role)s."), REMOVED: _("%(name)s is out of the game: %(role)s.")}
    sentence = sentences.get(death.cause, _("%(name)s is dead: %(role)s."))
    return sentence % {"name": names[death.seat], "role": ROLE_NAMES[death.role]}


def removals(view: View, names: Names) -> list[str]:
    return [_death(death, names) for death in view.events(Died, phase=view.phase.number) if death.cause == REMOVED]


def accusations(view: View, names: Names) -> list[str]:
    said = [each for each in view.events(Answered, phase=view.phase.number) if each.ask == "accuse"]
    sentence = _("%(name)s says: “I am the seer, and %(target)s is a wolf.”")
    return [sentence % {"name": names[each.seat], "target": names[each.targets[0]]} for each in said]


def card(view: View, names: Names) -> list[str]:
    """Return the lines of a seat's card: what it knows that the others do not."""
    lines = []
    if mates := [names[seat] for seat in view.teams.get(WOLVES, ()) if seat != view.seat]:
        lines.append(_("Your pack: %(names)s") % {"names": ", ".join(mates)})
    visions = [fact for fact in view.learned if not fact.is_role]
    for fact, sentence in (("wolf", _("A wolf: %(names)s")), ("innocent", _("Not a wolf: %(names)s"))):
        if seen := dict.fromkeys(names[vision.subject] for vision in visions if vision.fact == fact):
            lines.append(sentence % {"names": ", ".join(seen)})
    for listened in view.events(Listened, phase=view.phase.number - 1):
        near = _("A wolf sound came near you last night.")
        lines.append(near if listened.wolf_came_near else _("No wolf sound came near you last night."))
    spent = {
        "heal": _("Your healing potion is used up."),
        "poison": _("Your poison is used up."),
        "lay_trail": _("You have laid your false trail."),
    }
    return lines + [spent[ability.ask] for ability in view.events(AbilitySpent)]


def _seats(count: int) -> str:
    return ngettext("%(count)d seat", "%(count)d seats", count) % {"count": count}


def trace_rule(setup: Setup) -> list[str]:
    if not setup.options["sounds"]:
        return [_("This game is played without sounds.")]
    left, right = settings.reach(setup)
    rule = _("A howl on a phone means that a wolf sits at most %(left)s from it.")
    if left != right:
        rule = _("A howl on a phone means that a wolf sits at most %(left)s to its left or %(right)s to its right.")
    lines = [rule % {"left": _seats(left), "right": _seats(right)}]
    if "trail_layer" in setup.deck:
        lines.append(_("But a trail layer is in the deck, so one howl may be false."))
    return lines


def trace_details(setup: Setup) -> list[str]:
    lines = []
    for trace in settings.traces_in_play(setup):
        numbers = {
            "sound": SOUND_NAMES[trace.sound],
            "chance": round(100 * settings.number(setup, trace.chance_option)),
            "seats": _seats(settings.reach(setup, trace).clockwise),
        }
        lines.append(_("%(sound)s: chance %(chance)d in 100, reach %(seats)s.") % numbers)
    if "listener" in setup.deck and WOLF_TRACE in settings.traces_in_play(setup):
        lines.append(_("The listener: reach %(seats)s.") % {"seats": _seats(settings.earshot(setup).clockwise)})
    return lines
