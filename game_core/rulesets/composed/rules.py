"""Ties the parts of a composed game to the kernel, and leads from each step to the next."""

from collections.abc import Sequence
from dataclasses import replace

from game_core.asks import Answered, Ask
from game_core.events import GameBegan, PhaseBegan
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.records import Event
from game_core.refusals import Refusal, SetupError, Why
from game_core.ruleset import ANY_NUMBER, Option, Role, Ruleset, Verb
from game_core.rulesets.composed import abilities, bots, checks, day, deaths, night, rooms, rulings, winning, wording
from game_core.rulesets.composed.cards import parse_card
from game_core.rulesets.composed.catalogue import (
    FACTION_KILL,
    FACTIONS,
    JESTER,
    LOVERS,
    POTIONS,
    ROLES,
    SURVIVOR,
    SWITCHABLE,
    Effect,
)
from game_core.rulesets.composed.events import EVENTS, CardHeld, Ruled, SetupShown, Told, WholeSetup
from game_core.rulesets.composed.resolution import REASONS
from game_core.rulesets.composed.situation import Situation, situation_of
from game_core.setup import Setup
from game_core.state import State


def _verbs() -> tuple[Verb, ...]:
    roles = [
        Verb(each.role, (0, 1, 2) if Effect.MANUAL in each.effects else (each.targets or 0,))
        for each in (*ROLES.values(), FACTION_KILL, *POTIONS)
        if each.targets is not None or each.effects[0] in SWITCHABLE
    ]
    return (
        *roles,
        Verb(day.VOTE, (0, 1)),
        Verb(day.UNVOTE, (0,)),
        Verb("post", (0,)),
        Verb(deaths.SHOOT, raised=True, by_sender=True),
        Verb(day.SUCCESSOR, raised=True, by_sender=True),
    )


class Composed(Ruleset):
    id = "composed"
    roles = tuple(Role(faction, faction, ANY_NUMBER) for faction in FACTIONS)  # the vanilla cards
    sides = (*FACTIONS, LOVERS)
    min_seats, max_seats, default_seats = 3, 40, 13
    options = (
        Option("start", "day", choices=("day", "night")),
        Option("majority", True),
        Option("at_deadline", "plurality", choices=("plurality", "nobody")),
        Option("tie", "nobody", choices=("nobody", "lot")),
        Option("ballot", "public", choices=("public", "secret")),
        Option("self_vote", False),
        Option("reveal", "card", choices=("card", "faction", "nothing")),
        Option("mayor", False),
        Option("day_talk", True),
        Option("late_step", False),
        Option("review", False),
        Option("closed", False),
    )
    verbs = _verbs()
    bots = {"herd": bots.herd, "simple": bots.simple}
    takes_back = {day.UNVOTE: day.VOTE}
    events = EVENTS
    reasons = REASONS

    def suggest(self, seats: int) -> tuple[str, ...]:
        special = ["mafia"] * max(1, (seats - 1) // 4) + ["town cop"] * (seats >= 5) + ["town doctor"] * (seats >= 9)
        return (*special, *["town"] * (seats - len(special)))

    def check_card(self, setup: Setup, card: str) -> None:
        parse_card(card)

    def check_deck(self, setup: Setup) -> None:
        checks.check_cards(setup)

    def describe_flaw(self, error: SetupError) -> str | None:
        return wording.FLAWS[error.code].format(**error.params) if error.code in wording.FLAWS else None

    def completed(self, setup: Setup) -> Setup:
        return replace(setup, options={**setup.options, **checks.steps_needed(setup)})

    def won_at_deal(self, setup: Setup) -> str | None:
        return checks.won_at_deal(setup)

    def warnings(self, setup: Setup) -> list[str]:
        return sorted({code for code, _ in checks.card_warnings(setup)})

    def announce_setup(self, writer: LogWriter, setup: Setup) -> None:
        closed = setup.options["closed"]
        writer.announce(GameBegan(Setup(self.id, setup.seats, () if closed else setup.deck, setup.options)))
        writer.announce(SetupShown(() if closed else setup.slots, setup.possible_roles, bool(setup.seated)))
        writer.note(WholeSetup(setup))

    def begin(self, writer: LogWriter) -> None:
        for seat, text in writer.state.dealt.items():
            writer.tell([seat], CardHeld(seat, parse_card(text)))
        now = situation_of(writer.state)
        rooms.introduce(writer, now)
        self._begin_phase(writer, now)

    def _begin_phase(self, writer: LogWriter, now: Situation) -> None:
        phase = day.next_phase(writer.state)
        now.count = phase.count
        writer.announce(PhaseBegan(phase))
        (day if phase.is_day else night).begin(writer, now)

    def judge(self, state: State, ask: Ask, answer: Answered) -> Answered | None:
        if ask.count > 1 and answer.targets[0] == answer.seat:
            ability = abilities.ability_behind(situation_of(state), answer.seat, ask.id)
            if ability and ability.self_from:
                raise Refusal(Why.YOURSELF)
        return answer

    def after_answer(self, writer: LogWriter, answer: Answered) -> None:
        state = writer.state
        if answer.ask == day.VOTE:
            day.check_hammer(writer, answer)
        elif state.step.pace is Pace.SHOT or answer.ask == day.UNVOTE:
            return
        elif answer.ask == deaths.SHOOT:
            if all(key in state.answers for key in state.asked if key[0] == deaths.SHOOT):
                deaths.fire(writer)
                deaths.settle_within_step(writer)
                self.after_correction(writer)
        elif state.phase.is_day:
            day.use_role_at_once(writer, answer)

    def close(self, writer: LogWriter) -> None:
        state = writer.state
        match state.step.id:
            case day.ELECTION:
                day.elect(writer)
            case "day":
                day.hang(writer)
            case "shot":
                deaths.fire(writer)
            case day.SUCCESSOR:
                day.name_successor(writer, next(iter(state.asked.values())).seats[0])
            case _:
                if night.open_next_step(writer):
                    return
                night.dawn(writer)
        self._finish_phase(writer)

    def _finish_phase(self, writer: LogWriter) -> None:
        """Take the phase's deaths to their end: shots, backups, a win and the next mayor. Then begin the next."""
        state = writer.state
        now = situation_of(state)
        if now.shooters:
            writer.open_step("shot", Pace.SHOT, thread_open=False, ends_when_answered=True)
            deaths.ask_shooters(writer, now)
            return
        deaths.inherit(writer, now)
        winning.check_win(writer, now, phase_is_over=True)
        if state.ended or (
            now.mayor is not None and now.mayor in state.dead and day.ask_for_successor(writer, now.mayor)
        ):
            return
        self._begin_phase(writer, now)

    def after_removal(self, writer: LogWriter) -> None:
        deaths.grieve(writer, situation_of(writer.state))
        if writer.state.step.pace is not Pace.SHOT:  # otherwise the rest follows when the step closes
            deaths.settle_within_step(writer)

    def after_correction(self, writer: LogWriter) -> None:
        if writer.state.step.id == "late" and not writer.state.ended:
            night.ask_witches(writer)

    def rule(self, writer: LogWriter, kind: str, seats: tuple[int, ...], key: str) -> None:
        rulings.rule(writer, kind, seats, key)

    def ruling_in(self, event: Event) -> tuple[str, tuple[int, ...], str] | None:
        return (event.kind, event.seats, event.key) if isinstance(event, Ruled) else None

    def side_of_role(self, setup: Setup, role: str) -> str:
        return role.split()[0]

    def members(self, state: State, side: str | None) -> tuple[int, ...]:
        return winning.members(state, situation_of(state), side)

    def sides_in(self, setup: Setup) -> tuple[str, ...]:
        cards = [parse_card(text) for text in setup.possible_cards()]
        lovers = any(card.has(Effect.LOVER) or card.has(Effect.COUPLE) for card in cards)
        present = {card.faction for card in cards} | ({LOVERS} if lovers else set())
        return tuple(side for side in self.sides if side in present)

    def winning_sides(self, state: State) -> set[str]:
        winners = state.ending.winners if state.ending else ()
        factions = {self.side_of_role(state.setup, state.roles[seat]) for seat in winners}
        return super().winning_sides(state) | (factions & {JESTER, SURVIVOR})

    def script_result(self, state: State, names: Sequence[str]) -> dict[str, object]:
        results: dict[str, list[list[object]]] = {}
        for told in state.events(Told):
            subject = None if told.subject is None else names[told.subject]
            results.setdefault(names[told.seat], []).append(
                [told.count, told.ask, subject, wording.value_of(told, names)]
            )
        return {
            "roles": {names[seat]: card for seat, card in state.dealt.items()},
            "factions": {names[seat]: card.faction for seat, card in situation_of(state).cards.items()},
            "results": results,
        }

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return wording.describe(event, names)
