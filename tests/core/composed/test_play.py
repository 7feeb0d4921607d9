"""Days, setups and rulings in composed games, move by move."""

from collections import Counter
from dataclasses import replace

import pytest

import game_core as core
from game_core import LEADER, PUBLIC, Alternative, GameLog, Setup, SetupError, Why
from game_core.lots import seed_from
from game_core.rulesets import composed
from game_core.rulesets.composed import CardFlaw, events
from tests.core.playing import Played, refusal


def game(townies=4, options=None, **players):
    """The townies are called A, B, C..."""
    return Played("composed", players | dict.fromkeys("ABCDEFGH"[:townies], "town"), options=options)


def night(townies=4, options=None, **players):
    return game(townies, {"start": "night", **(options or {})}, **players)


def told(played, name):
    return [(each.ask, each.word, each.flag) for each in played.view(name).events(events.Told)]


def test_a_hammer_ends_the_voting_and_a_retraction_opens_it_again():
    played = game(Don="mafia").sends(B="vote A", C="vote A")
    assert not core.is_answered(played.game)
    assert core.is_answered(played.sends(D="vote A").game)
    assert refusal(played.send, "D", "unvote") == Why.NOT_ASKED
    assert played.close().deaths == [["A", "hanged"]]
    played.do(core.retract).sends(D="unvote")
    assert composed.tally(played.view(PUBLIC)) == [composed.Count(1, 2, (2, 3))]


def test_a_days_kill_clears_the_votes_and_its_hunter_shoots_while_the_day_goes_on():
    played = game(Don="mafia", Vig="town day vigilante", Hunter="town hunter")
    played.sends(A="vote B", Vig="vigilante Hunter")
    assert (played.deaths, played.view(PUBLIC).votes, played.step.serial) == ([["Hunter", "killed"]], [], 1)
    assert refusal(played.send, "Vig", "vigilante", "A") == Why.NOT_ASKED
    assert "Vig" in played.sends(Hunter="shoot Don").winners


def test_a_mayor_is_elected_counts_twice_and_names_the_next():
    played = game(5, {"mayor": True}, Don="mafia").round(A="vote A", B="vote A")
    assert (played.view().phase.id, played.view().phase.count) == ("day", 1)
    played.round(A="vote B", B="vote C").round(Don="kill A").round(A="successor C")
    assert played.deaths == [["B", "hanged"], ["A", "killed"]]
    assert composed.situation_of(played.view(PUBLIC)).mayor == played.seat("C")


def test_a_deputy_waits_for_the_cop_and_fails_once_the_enabler_is_dead():
    played = night(Don="mafia", Cop="town cop", Deputy="town backup-for cop", Key="town enabler-for cop")
    assert played.view("Deputy").asks == []
    played.round(Don="kill Cop").round().round(Don="kill Key", Deputy="cop Don").round().round(Deputy="cop Don")
    assert told(played, "Deputy") == [("cop", "not_town", None), ("cop", None, None)]


def test_a_compulsive_vigilante_kills_unasked():
    assert len(night(Don="mafia", Vig="town compulsive vigilante").round().deaths) == 1


def test_a_vengeful_player_shoots_only_when_hanged():
    assert night(Don="mafia", V="town vengeful").round(Don="kill V").step.id == "day"
    assert game(Don="mafia", V="town vengeful").round(Don="vote V").step.id == "shot"


def test_a_cleaned_card_is_in_no_view_but_the_janitors():
    played = night(Don="mafia janitor", Cop="town cop").send("Don", "janitor", "Cop").round(Don="kill Cop")
    assert (played.view("A").known_roles, played.view("A").deaths[0].role) == ({2: "town"}, "")
    assert told(played, "Don") == [("janitor", "town cop", None)]


def test_an_encryptor_keeps_the_room_open_while_he_lives():
    played = game(5, {"day_talk": False}, Don="mafia", Spy="mafia encryptor")
    assert composed.may_write(played.view("Don"), "mafia")
    assert not composed.may_write(played.do(core.remove, "Spy").view("Don"), "mafia")
    assert composed.may_write(played.round().view("Don"), "mafia")


def test_the_leader_reviews_a_night_and_one_dawn_follows():
    played = night(5, Don="mafia", Witch="town witch", Own="town manual").round(Don="kill A", Own="manual Don").close()
    assert (played.step.id, composed.night_so_far(played.view()).dead) == ("review", {played.seat("A")})
    before = played.view("Don")
    played.do(core.rule, "cancel_action", ["Don"], "kill").do(core.rule, "add_result", ["Own"], "text-1")
    played.do(core.rule, "add_death", ["B"]).do(core.rule, "add_death", ["C"]).do(core.rule, "undo_add_death", ["C"])
    assert played.view("Don") == before
    assert played.close().deaths == [["B", "killed"]]
    assert told(played, "Own") == [("manual", "text-1", None)]
    assert refusal(played.do, core.rule, "add_death", ["C"]) == Why.LATE
    assert list(played.do(core.rule, "open_room", ["C", "D"]).do(core.retract).view("C").rooms.values()) == [(5, 6)]


def test_a_witch_is_told_again_when_the_leader_changes_the_kill():
    played = night(Wolf="werewolves", Witch="town witch").round(Wolf="kill A").sends(Witch="heal")
    played.do(core.enter_answer, "Wolf", "kill", ["B"])
    assert played.round(Witch="heal").deaths == []


def test_twins_with_different_closed_decks_look_the_same():
    twins = [
        night(4, {"closed": True}, Don="mafia", X="town", Y="town"),
        night(4, {"closed": True}, Don="werewolves ninja", X="town witch", Y="killer double_voter"),
    ]
    for moves in ({"Don": "kill A"}, {}, {"B": "vote C"}, {}):
        for viewer in (PUBLIC, "B", "A"):
            assert twins[0].view(viewer) == twins[1].view(viewer)
        assert {refusal(twin.send, "B", "poison", "D") for twin in twins} == {Why.NOT_ASKED}
        for twin in twins:
            twin.round(**moves)
    assert twins[0].view(LEADER).setup != twins[1].view(LEADER).setup


def test_the_seed_picks_a_deck_by_weight_and_the_proof_tells_of_seating_by_hand():
    slot = (Alternative(("town cop",), 3), Alternative(("town doctor",)))
    setup = Setup("composed", 4, ("mafia", "town", "town"), slots=(slot,), seated=((2, "mafia"),))
    games = [GameLog(core.deal(setup, seed_from(seed))) for seed in range(100)]
    assert {each.state.dealt[2] for each in games} == {"mafia"}
    assert 65 < Counter(card for each in games for card in each.state.dealt.values())["town cop"] < 85
    public, proof = core.view(games[0], PUBLIC), core.proof(games[0], "ABCD")
    assert (public.setup.slots, public.setup.seated) == (setup.slots, ())
    assert public.latest(events.SetupShown).seated_by_hand
    assert core.verify(proof) == []
    assert "hash" in core.verify(proof | {"setup": replace(games[0].state.setup, seated=()).to_json()})


def test_a_change_to_the_catalogue_leaves_a_running_game_alone(monkeypatch):
    played = night(Don="mafia", Doc="town doctor")
    monkeypatch.delitem(composed.ROLES, "doctor")
    composed.parse_card.cache_clear()
    assert played.round(Don="kill A", Doc="doctor A").deaths == []


@pytest.mark.parametrize(
    ("card", "flaw"),
    [
        ("cop", CardFlaw.NO_FACTION),
        ("town cop cop", CardFlaw.WORD_TWICE),
        ("town cop weak", CardFlaw.MODIFIER_WITHOUT_ROLE),
        ("town 1-shot witch", CardFlaw.MODIFIER_DOES_NOT_FIT),
        ("town non-consecutive 1-shot bulletproof", CardFlaw.MODIFIER_DOES_NOT_FIT),
        ("town day tracker", CardFlaw.MODIFIER_DOES_NOT_FIT),
        ("town traitor", CardFlaw.WRONG_FACTION),
        ("town miller godfather", CardFlaw.MILLER_AND_GODFATHER),
        ("mafia", core.Flaw.ALREADY_WON),
    ],
)
def test_a_card_that_cannot_be_dealt(card, flaw):
    with pytest.raises(SetupError) as error:
        core.check_setup(Setup("composed", 4, ("mafia", "town", "town", card)))
    assert error.value.code == flaw


def test_what_cannot_work_gets_a_warning():
    deck = ("mafia godfather", "town mason", "town seer", "town backup-for doctor", "town night-2 cupid")
    assert composed.card_warnings(Setup("composed", 5, deck)) == [
        ("alone_in_room", "town mason"),
        ("backup_without_source", "town backup-for doctor"),
        ("no_cop_to_fool", "mafia godfather"),
        ("nothing_to_find", "town seer"),
        ("role_never_usable", "town night-2 cupid"),
    ]
