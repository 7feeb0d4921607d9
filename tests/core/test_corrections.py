import game_core as core
from game_core import PUBLIC, Why
from game_core.asks import AnswerVoided
from tests.core.playing import Played, refusal, weerwolven


def village():
    return weerwolven(Wolf="wolf", Seer="seer", Hunter="hunter", Heir="apprentice", villagers=5)


def test_the_apprentice_inherits_from_a_removed_seer():
    assert village().do(core.remove, "Seer").roles["Heir"] == "seer"


def test_a_removed_hunter_does_not_shoot_even_with_an_order():
    game = village().do(core.leave_order, "Hunter", "shoot", ["Wolf"]).do(core.remove, "Hunter")
    assert (game.deaths, game.step.serial) == ([["Hunter", "removed"]], 1)


def test_a_removed_lovers_partner_dies_of_grief_and_votes_for_either_are_void():
    game = weerwolven(Wolf="wolf", Cupid="cupid", villagers=6).round(Cupid="couple A B").round(Wolf="eat F")
    game.sends(C="hang B", B="hang C").do(core.remove, "A").round()
    assert game.deaths == [["F", "eaten"], ["A", "removed"], ["B", "grief"]]
    assert (game.misses["C"], game.misses["D"]) == (1, 2)


def test_removing_the_last_wolf_ends_the_game():
    assert village().do(core.remove, "Wolf").view(PUBLIC).winning_side == "village"


def test_removing_one_of_two_tied_players_leaves_no_tie():
    game = village().sends(A="hang B", C="hang D").close().send("Wolf", "break_tie", "B").do(core.remove, "B")
    assert game.view("Wolf").asks == []
    assert game.close().deaths == [["B", "removed"], ["D", "hanged"]]


def test_a_removal_during_the_shot_leaves_the_win_check_to_the_end_of_the_chain():
    game = weerwolven(Wolf="wolf", Wulf="wolf", Hunter="hunter", villagers=3).round(A="hang Hunter")
    game.do(core.remove, "A").do(core.remove, "B")
    assert [ask.targets for ask in game.view("Hunter").asks] == [(0, 1, 5)]
    assert game.round(Hunter="shoot Wolf").winners is None


def test_a_ballot_entered_in_the_gap_counts_is_no_miss_and_can_make_a_tie():
    game = village().sends(A="hang B").close()
    assert refusal(game.send, "C", "hang", "D") == Why.NOT_ASKED
    before = game.view("E")
    game.do(core.enter_answer, "C", "hang", ["D"])
    assert game.view("E") == before
    assert game.view("C").entries[-1].correction
    assert game.round(Wolf="break_tie D").deaths == [["D", "hanged"]]
    assert "C" not in game.misses
    assert refusal(game.do, core.enter_answer, "E", "hang", ["A"]) == Why.NOT_ASKED


def test_a_couple_cannot_be_entered_once_the_lovers_were_told():
    game = weerwolven(Wolf="wolf", Cupid="cupid", villagers=5).close()
    assert refusal(game.do, core.enter_answer, "Cupid", "couple", ["A", "B"]) == Why.LATE


def test_a_voided_ballot_does_not_count_and_is_no_miss():
    game = village().sends(A="hang B").do(core.void_answer, "A", "hang")
    assert refusal(game.do, core.void_answer, "A", "hang") == Why.NO_SUCH_ANSWER
    assert game.round().deaths == []
    assert "A" not in game.misses


def test_a_replacement_keeps_role_partner_rooms_and_result_but_no_misses():
    game = weerwolven(Wolf="wolf", Wulf="wolf", Cupid="cupid", villagers=4).round(Cupid="couple Wolf A").round()
    assert game.misses["Wolf"] == 1
    newcomer = game.do(core.replace, "Wolf").view("Wolf")
    assert (newcomer.role, set(newcomer.rooms), newcomer.misses) == ("wolf", {"wolves", "lovers"}, {})
    assert game.round(B="hang Wulf").winners == ["Wolf", "Cupid", "A"]


def test_a_struck_miss_stays_struck_when_its_round_is_played_again():
    game = village().round().do(core.strike_miss, "A", 1)
    assert refusal(game.do, core.strike_miss, "A", 1) == Why.NO_SUCH_MISS
    game.do(core.retract).round()
    assert ("A" in game.misses, game.misses["B"]) == (False, 1)


def test_a_retraction_reopens_the_round_with_its_answers_and_what_was_seen_stays_seen():
    game = village().round(A="hang Seer").send("Heir", "inspect", "Wolf").do(core.retract)
    assert (game.deaths, game.misses, game.roles["Heir"]) == ([], {}, "apprentice")
    assert (game.view(PUBLIC).phase.number, game.step.id, game.step.serial) == (1, "ballot", 4)
    assert game.view(PUBLIC).known_roles == {1: "seer"}
    assert [ask.answer.targets for ask in game.view("A").asks] == [(1,)]
    assert game.round(B="hang C", D="hang C").deaths == [["C", "hanged"]]


def test_a_seer_keeps_a_retracted_result_and_is_not_told_it_twice():
    game = village().round().round(Seer="inspect Wolf").do(core.retract)
    assert game.learned == game.round().learned == {"Seer": [["Wolf", "wolf"]]}


def test_a_retraction_gives_the_wolfsbane_his_escape_back():
    game = weerwolven(Wolf="wolf", Bane="wolfsbane", villagers=4).round().round(Wolf="eat Bane")
    assert game.do(core.retract).round().deaths == []


def test_a_retraction_keeps_later_removals_orders_and_late_entries():
    game = village().close().do(core.enter_answer, "A", "hang", ["Hunter"]).close().close()
    game.do(core.remove, "B").do(core.leave_order, "Wolf", "ranking", ["C"]).do(core.retract)
    assert game.deaths == [["B", "removed"]]
    assert game.view("Wolf").orders[0].answer.targets == (game.seat("C"),)
    assert game.round().deaths == [["B", "removed"], ["Hunter", "hanged"]]


def test_only_the_latest_result_can_be_retracted_and_never_the_final_one():
    assert refusal(village().do, core.retract) == Why.NOTHING_TO_RETRACT
    assert refusal(village().round().round().do(core.retract).do, core.retract) == Why.NOTHING_TO_RETRACT
    assert refusal(village().round(A="hang Wolf").do, core.retract) == Why.GAME_OVER


def test_a_finished_game_can_be_seen_as_a_seat_saw_it_before_a_retraction():
    game = village().round(A="hang B")
    then, position = game.view("C"), len(game.game.records)
    game.do(core.retract).do(core.cancel)
    assert core.view_as_seen(game.game, game.seat("C"), until=position) == then


def test_the_leader_ends_the_game_for_a_side_or_for_nobody_and_all_is_opened():
    assert village().do(core.end, "wolves").winners == ["Wolf"]
    assert refusal(village().do, core.end, "mafia") == Why.NO_SUCH_SIDE
    opened = village().do(core.end, None).view(PUBLIC)
    assert (opened.winners, len(opened.known_roles), opened.seed) == ((), 9, "0" * 64)


def test_a_replacement_who_arrives_after_the_deadline_does_not_get_that_rounds_miss():
    game = village().do(core.replace, "A").close().do(core.replace, "B").close()
    assert ("A" in game.misses, "B" in game.misses) == (True, False)


def test_a_removal_after_the_deadline_does_not_undo_a_miss_but_one_before_it_is_none():
    game = village().sends(C="hang D").do(core.remove, "A").close().do(core.remove, "B").do(core.remove, "C").close()
    assert [name for name in "ABC" if name in game.misses] == ["B"]


def coupled():
    return weerwolven(Wolf="wolf", Cupid="cupid", villagers=5).sends(Cupid="couple A B").close()


def test_a_couple_cannot_be_voided_once_the_lovers_were_told():
    assert refusal(coupled().do, core.void_answer, "Cupid", "couple") == Why.LATE


def test_cupid_is_not_told_that_his_couple_is_void_when_a_lover_is_removed_in_the_gap():
    game = coupled().do(core.remove, "A")
    assert game.deaths == [["A", "removed"], ["B", "grief"]]
    assert game.view("Cupid").events(AnswerVoided) == []


def test_cupid_may_couple_afresh_when_the_first_round_is_taken_back_after_a_lovers_removal():
    game = coupled().do(core.remove, "A").close().do(core.retract)
    assert [ask.answer for ask in game.view("Cupid").asks if ask.id == "couple"] == [None]
    assert game.round(Cupid="couple C D", E="hang C").deaths == [["A", "removed"], ["C", "hanged"], ["D", "grief"]]


def test_a_wolf_who_is_removed_from_a_table_no_longer_sees_the_packs_choices():
    game = Played("table", {"Wolf": "wolf", "Wulf": "wolf"} | dict.fromkeys("ABCD", "villager")).close()
    game.do(core.remove, "Wulf").send("Wolf", "eat", "A")
    assert game.view("Wulf").answers == {}


def test_reopening_the_gap_takes_answers_again_and_keeps_those_that_were_in():
    game = village().sends(A="hang B").close().do(core.reopen)
    assert refusal(game.do, core.reopen) == Why.NOTHING_TO_RETRACT
    assert game.round(C="hang B", D="hang E").deaths == [["B", "hanged"]]
    assert "C" not in game.misses
    assert game.do(core.retract).deaths == []


def test_answers_for_the_next_round_count_again_where_they_are_legal_and_are_no_miss_where_not():
    game = village().round(A="hang B").sends(Wolf="eat C", Seer="inspect D").do(core.retract)
    game.round(A="hang D").do(core.carry_over)
    assert core.carry_over(game.game) == []
    assert game.round().deaths == [["D", "hanged"], ["C", "eaten"]]
    assert game.view("Seer").misses == {game.seat("Seer"): (1,)}


def test_the_packs_tie_break_is_carried_over_but_a_shot_is_not():
    game = village().sends(A="hang Hunter", B="hang C").close().sends(Wolf="break_tie Hunter").close()
    game.round(Hunter="shoot A").do(core.retract).close().do(core.carry_over).close().do(core.carry_over)
    assert game.deaths == [["Hunter", "hanged"]]
    assert [ask.answer for ask in game.view("Hunter").asks] == [None]
