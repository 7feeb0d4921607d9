"""Why the rules refuse a move or a setup, in words."""

from typing import TYPE_CHECKING, Any

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from game_core import Flaw, Refusal, SetupError, Why
from werewolf.rulebook.terms import Text

if TYPE_CHECKING:
    from werewolf.rulebook.wording import Wording

REFUSALS: dict[str, Text] = {
    Why.GAME_OVER: _("The game is over."),
    Why.LATE: _("Too late: the deadline for this has passed."),
    Why.DEAD: _("You are dead, so you can no longer vote or act."),
    Why.NOT_ASKED: _("You cannot do that right now."),
    Why.THREAD_CLOSED: _("The game thread is closed at the moment."),
    Why.VOTE_IS_FINAL: _("Your vote is already final: {target}."),
    Why.WRONG_COUNT: _("That is not the right number of choices. You need {count}."),
    Why.YOURSELF: _("You cannot choose yourself."),
    Why.SAME_TWICE: _("You cannot make the same choice twice."),
    Why.TARGET_DEAD: _("{target} is already dead."),
    Why.TARGET_BARRED: _("{target} was the first victim of the previous game, and cannot be the first again."),
    Why.TARGET_NOT_LEGAL: _("That is not one of the choices open to you."),
    Why.NO_SUCH_SEAT: _("There is no such player in this game."),
    Why.NO_SUCH_ANSWER: _("There is no such vote or action to void."),
    Why.NO_SUCH_MISS: _("There is no such missed round to excuse."),
    Why.NO_SUCH_SIDE: _("There is no such side in this game."),
    Why.NOTHING_TO_RETRACT: _("There is no result that can be taken back."),
}

FLAWS: dict[str, Text] = {
    Flaw.UNKNOWN_RULESET: _("There is no such ruleset: {ruleset}."),
    Flaw.SEAT_COUNT: _("This game takes from {least} to {most} players, not {seats}."),
    Flaw.DECK_SIZE: _("The roles add up to {cards}, but this number of players needs {needed}."),
    Flaw.UNKNOWN_ROLE: _("This game has no such role: {role}."),
    Flaw.ROLE_COUNT: _("{role}: there can be {allowed}, not {count}."),
    Flaw.BAD_CUSTOM_ROLE: _("A role of your own does not fit this ruleset."),
    Flaw.UNKNOWN_OPTION: _("This game has no such option: {option}."),
    Flaw.BAD_OPTION: _("The option {option} cannot be set to {value}."),
    Flaw.ALREADY_WON: _("With these roles one side has won before a move is made: {side}."),
}


def refusal(words: "Wording", error: Refusal) -> str:
    text = str(words.rulebook.refusals.get(error.code) or REFUSALS[error.code])
    params: dict[str, Any] = dict(error.params)
    if "{target}" in text:  # elsewhere a target can be a centre card, or no seat at all
        params["target"] = words.name(params["target"])
    return text.format(**params)


def flaw(words: "Wording", error: SetupError) -> str:
    params: dict[str, Any] = dict(error.params)
    if error.code == Flaw.ALREADY_WON:
        params["side"] = words.side(params["side"])
    if error.code == Flaw.ROLE_COUNT:
        counts = [str(count) for count in params["allowed"]]
        params["role"] = capfirst(words.role(params["role"]))
        params["allowed"] = (
            f"{counts[0]}–{counts[-1]}" if len(counts) > 3 else get_text_list(list(counts), pgettext("list", "or"))
        )
    return (words.rulebook.refusals.get(error.code) or FLAWS[error.code]).format(**params)
