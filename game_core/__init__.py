"""The rules of every game. Standard library only: no clock, no I/O, and all chance comes from a seed.

Seats are numbers from 0, and events hold seats and ids, never names. A game is its log::

    setup = Setup("weerwolven", 22, RULESETS["weerwolven"].suggest(22))
    rules = rules_for(setup)                  # .roles .sides .options .min_seats .max_seats .default_seats ...
    warnings = check_setup(setup)             # or a SetupError, with .code (a Flaw) and .params
    game = GameLog(deal(setup, secrets.token_hex(32)))
    records = answer(game, 3, "hang", [7], step=1)   # or a Refusal, with .code (a Why) and .params
    game = game.extended(records)             # store encode(record); load with GameLog(map(decode, rows))
    mine = view(game, 3)                      # or view(game, PUBLIC), view(game, LEADER)

Moves return the new records and never change the game that they are given:

- players: `answer`, `post`, `leave_order` ("shoot" for the hunter, "ranking" for the pack);
- the clock: `close_step`, at each deadline and as soon as `is_answered`; `preview` and `turnout` look ahead;
  `carry_over`, when a step opens that was taken back before;
- leaders: `enter_answer`, `void_answer`, `remove`, `replace`, `strike_miss`, `retract`, `reopen`, `end`, `cancel`,
  and `rule` for what a ruleset leaves to them.

After any move, a new `step.serial` calls for a new deadline by `step.pace`, and `ended` for the reveal.

A `View` has `setup`, `phase`, `step`, `alive`, `deaths`, `role`, `dealt_role`, `known_roles`, `learned`, `asks`,
`late_asks`, `orders`, `misses`, `rooms`, `votes`, `tally`, `owes_post`, `owes_vote`, `ended`, `ending`, `winners`,
`winning_side`, and `entries`: the visible records, whose events are in `game_core.events` and `game_core.asks`.

Bots answer by `bot_choices`, and `simulate` gives a setup's odds. A finished game has `view_as_seen`, `export`, and the
`proof` that `verify` checks against the `commitment` posted at its start.
"""

from game_core.asks import Answered, Ask
from game_core.carrying import carry_over
from game_core.commitment import commitment, proof, verify
from game_core.corrections import cancel, end, enter_answer, remove, reopen, replace, retract, strike_miss, void_answer
from game_core.dealing import check_setup, deal
from game_core.log import GameLog
from game_core.lots import Lots
from game_core.moves import answer, close_step, is_answered, leave_order, post, preview, turnout
from game_core.phases import Pace, Phase, Step
from game_core.records import LEADER, PUBLIC, Entry, Event, Record, Viewer
from game_core.refusals import Flaw, Refusal, SetupError, Why
from game_core.ruleset import Choice, Option, Role, Ruleset
from game_core.rulesets import RULESETS, rules_for
from game_core.rulesets.mafia.night import Survived, first_victim
from game_core.rulesets.one_night.day import Verdict
from game_core.rulesets.one_night.night import CardsSwapped
from game_core.rulings import rule
from game_core.scripts.exporting import export
from game_core.setup import Alternative, CustomRole, Setup
from game_core.simulation import Odds, bot_choices, simulate
from game_core.storage import decode, encode
from game_core.views import View, view, view_as_seen
from game_core.withdrawing import withdraw

Game = GameLog  # Its name in version 1, which stays public.

__all__ = [
    "LEADER",
    "PUBLIC",
    "RULESETS",
    "Alternative",
    "Answered",
    "Ask",
    "CardsSwapped",
    "Choice",
    "CustomRole",
    "Entry",
    "Event",
    "Flaw",
    "Game",
    "GameLog",
    "Lots",
    "Odds",
    "Option",
    "Pace",
    "Phase",
    "Record",
    "Refusal",
    "Role",
    "Ruleset",
    "Setup",
    "SetupError",
    "Step",
    "Survived",
    "Verdict",
    "View",
    "Viewer",
    "Why",
    "answer",
    "bot_choices",
    "cancel",
    "carry_over",
    "check_setup",
    "close_step",
    "commitment",
    "deal",
    "decode",
    "encode",
    "end",
    "enter_answer",
    "export",
    "first_victim",
    "is_answered",
    "leave_order",
    "post",
    "preview",
    "proof",
    "remove",
    "reopen",
    "replace",
    "retract",
    "rule",
    "rules_for",
    "simulate",
    "strike_miss",
    "turnout",
    "verify",
    "view",
    "view_as_seen",
    "void_answer",
    "withdraw",
]
