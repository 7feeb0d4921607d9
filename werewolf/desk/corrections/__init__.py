"""The ways in which a leader can step in. Each has its own page, named by its `route`."""

from django.utils.translation import gettext_lazy as _

from werewolf.desk.corrections.answers import EnterAnswer, StrikeMiss, VoidAnswer
from werewolf.desk.corrections.correction import Correction
from werewolf.desk.corrections.guests import Admit, Invite, Uninvite
from werewolf.desk.corrections.players import Remove, Replace, StrikeOff
from werewolf.desk.corrections.results import Cancel, DealAgain, End, Retract
from werewolf.desk.corrections.timing import CloseHeld, MoveDeadline, Pause, Resume
from werewolf.rulebook.terms import Text

CORRECTIONS: list[tuple[Text, list[type[Correction]]]] = [
    (_("Deadlines"), [Pause, Resume, MoveDeadline, CloseHeld]),
    (_("Votes and actions"), [EnterAnswer, VoidAnswer, StrikeMiss]),
    (_("People"), [Replace, StrikeOff, Invite, Uninvite, Admit, Remove]),
    (_("The game"), [DealAgain, Retract, End, Cancel]),
]
