"""What holds in any game, removals and corrections included."""

import json
import os
from dataclasses import replace
from functools import cache

import pytest

import game_core as core
from game_core import LEADER, PUBLIC, RULESETS, Answered, Game, events
from game_core.asks import AnswerVoided, Asked, AskWithdrawn, OrderLeft
from game_core.carrying import AnswerLapsed
from game_core.scripts.playing import ScriptRun, outcome
from game_core.scripts.reading import read_scripts
from game_core.scripts.transcript import transcript_lines
from tests.core.random_games import FORUM_RULESETS, random_game

GAMES = int(os.environ.get("RANDOM_GAMES", "40"))
pytestmark = pytest.mark.parametrize("ruleset", FORUM_RULESETS)


@cache
def histories(ruleset):
    return [list(random_game(ruleset, seed)) for seed in range(GAMES)]


def finished(ruleset):
    return [history[-1] for history in histories(ruleset)]


def last_running(ruleset):
    return [history[-2] for history in histories(ruleset)]


def test_the_random_games_meet_every_correction(ruleset):
    corrections = {type(record.event) for game in finished(ruleset) for record in game.records if record.correction}
    assert corrections >= {events.Died, events.Retracted, events.Replaced, Answered, AnswerVoided}


def test_nobody_dies_twice(ruleset):
    for game in finished(ruleset):
        dead = [death.seat for death in game.state.events(events.Died)]
        assert sorted(dead + list(game.state.alive)) == list(range(game.state.setup.seats))


def test_the_dead_never_act_and_are_never_named(ruleset):
    for game in finished(ruleset):
        replay = Game()
        for record in game.records:
            answer = record.event.order if isinstance(record.event, OrderLeft) else record.event
            if isinstance(answer, Answered):
                state = replay.state
                assert answer.seat in state.alive or (answer.ask, state.step.id) == ("shoot", "shot")
                assert answer.ask == "peek" or set(answer.targets) <= set(state.alive)
            replay.append(record)


def test_a_stored_log_folds_to_the_same_state_and_later_moves_leave_it_alone(ruleset):
    for history in histories(ruleset):
        for game in (history[len(history) // 2], history[-1]):
            stored = json.dumps([core.encode(record) for record in game.records])
            assert Game(map(core.decode, json.loads(stored))).state == game.state


def test_every_viewer_agrees_on_what_is_public(ruleset):
    for history in histories(ruleset):
        for game in history[::4]:
            state = game.state
            for viewer in (PUBLIC, LEADER, *range(state.setup.seats)):
                seen = core.view(game, viewer)
                assert (seen.phase, seen.step, seen.alive, seen.dead) == (
                    state.phase,
                    state.step,
                    state.alive,
                    state.dead,
                )


def test_a_seat_and_the_leader_agree_on_its_questions(ruleset):
    for history in histories(ruleset):
        for game in history[::3]:
            desk = core.view(game, LEADER)
            for seat in range(desk.setup.seats):
                own = [(ask.id, ask.owed, ask.answer) for ask in core.view(game, seat).asks]
                assert own == [(ask.id, ask.owed, ask.answer) for ask in desk.asks if seat in ask.seats]


def may_know(event, seat, state):
    """Who is told what, written down a second time from the rules, without looking at any audience."""
    match event:
        case events.RoleDealt() | events.Promoted() | events.Learned() | events.Missed() | events.MissStruck():
            return event.seat == seat
        case Answered():
            open_vote = (state.setup.ruleset, event.ask) == ("mafia", "vote")
            return open_vote or event.seat == seat or seat in state.teams.get(event.team, ())
        case AnswerVoided(answer) | AnswerLapsed(answer) | OrderLeft(answer):
            return may_know(answer, seat, state)
        case Asked(ask):
            return seat in ask.seats and (len(ask.seats) == 1 or set(ask.seats) <= set(state.teams[ask.team]))
        case AskWithdrawn(_, team):
            return seat in state.teams[team]
        case events.RoomOpened("mafia", seats):
            return seat in seats and RULESETS["mafia"].side_of_role(state.setup, state.dealt[seat]) == "mafia"
        case events.RoomOpened(team, seats):
            return seat in seats and (team == "lovers" or state.dealt[seat] == "wolf")
        case events.Reason(code, by) if code.startswith("lone_"):
            return seat == by
        case events.Reason(code):
            return code.startswith("coupled") and state.dealt.get(seat) == "cupid"
        case events.VotesCounted():
            return state.setup.ruleset != "weerwolven"
    return not isinstance(event, events.SeedDrawn | events.CentreDealt | core.CardsSwapped | core.Verdict)


def test_no_view_holds_what_its_viewer_was_not_told(ruleset):
    for game in last_running(ruleset):
        assert core.view(game, LEADER).seed is None
        for viewer in (PUBLIC, *range(game.state.setup.seats)):
            seen = core.view(game, viewer)
            assert [entry for entry in seen.entries if not may_know(entry.event, viewer, game.state)] == []
            assert (seen.seed, seen.centre) == (None, [])
            assert set(seen.roles) | set(seen.misses) <= {viewer}


def test_a_view_is_the_same_without_the_records_that_were_not_for_it(ruleset):
    for game in last_running(ruleset):
        for viewer in (PUBLIC, 0, 1):
            twin = Game(record for record in game.records if record.is_for(viewer))
            assert repr(core.view(twin, viewer)) == repr(core.view(game, viewer))


def test_twin_deals_look_the_same_to_a_plain_player(ruleset):
    rules = RULESETS[ruleset]
    setup = core.Setup(ruleset, 10, rules.suggest(10))
    plain = "citizen" if ruleset == "mafia" else "villager"
    views = []
    for seed in ("1" * 64, "2" * 64):
        game = Game(core.deal(setup, seed, fixed={0: plain}))
        views.append((game.state.roles, core.view(game.extended(core.close_step(game)), 0)))
    assert views[0][0] != views[1][0]
    assert views[0][1] == views[1][1]


def test_at_the_end_everyone_sees_everything(ruleset):
    for game in finished(ruleset):
        assert replace(core.view(game, PUBLIC), viewer=LEADER) == core.view(game, LEADER)
        assert len(core.view(game, 0).entries) == len(game.records)


def test_an_exported_game_plays_to_the_same_result(ruleset):
    for game in finished(ruleset):
        names = tuple(f"P{seat}" for seat in range(game.state.setup.seats))
        exported = core.export(game, names)
        [script] = read_scripts(json.dumps(exported).encode())
        run = ScriptRun(script)
        assert run.result() == {**outcome(game, names), "refused": []}
        assert run.game.records == game.records
        assert exported.get("corrected", False) == any(record.correction for record in game.records)
        transcript = "".join(transcript_lines(run))
        taken_back = [each for each in game.state.events(events.Retracted) if not isinstance(each, events.Reopened)]
        assert ("takes back" in transcript) == bool(taken_back) <= ("(taken back)" in transcript)


def test_every_reason_is_declared_so_that_the_site_has_words_for_it(ruleset):
    given = {reason.code for game in finished(ruleset) for reason in game.state.events(events.Reason)}
    assert given <= set(RULESETS[ruleset].reasons)


def test_every_suggested_deck_can_be_dealt_without_a_warning(ruleset):
    rules = RULESETS[ruleset]
    for seats in range(rules.min_seats, rules.max_seats + 1):
        assert core.check_setup(core.Setup(ruleset, seats, rules.suggest(seats))) == []
