import pytest

import game_core as core
from game_core import PUBLIC, CustomRole, Flaw, SetupError, Survived, Why
from tests.core.playing import mafia, refusal


def day():
    return mafia(Don="mafioso", citizens=5, options={"start": "day"})


def test_an_idler_with_the_most_votes_dies_once():
    game = day().round(Don="vote A", B="vote A", C="vote A", D="vote A", E="vote A")
    assert game.deaths == [["A", "hanged"]]


def test_a_deck_that_the_mafia_has_won_is_refused():
    with pytest.raises(SetupError) as refused:
        mafia(Don="mafioso", Capo="mafioso", Boss="mafioso", citizens=2)
    assert (refused.value.code, refused.value.params) == (Flaw.ALREADY_WON, {"side": "mafia"})


def test_a_refused_vote_leaves_the_earlier_one_and_its_change():
    game = mafia(Don="mafioso", citizens=5).round(Don="kill E").send("A", "vote", "B")
    assert refusal(game.send, "A", "vote") == Why.WRONG_COUNT
    assert refusal(game.send, "A", "vote", 99) == Why.TARGET_NOT_LEGAL
    assert refusal(game.send, "A", "vote", "E") == Why.TARGET_DEAD
    assert [(vote.targets, vote.final) for vote in game.view(PUBLIC).votes] == [((2,), False)]
    assert [(vote.targets, vote.final) for vote in game.send("A", "vote", "C").view(PUBLIC).votes] == [((3,), True)]


def test_a_blue_vote_repeated_in_red_is_final_even_against_the_same_name():
    game = day().send("A", "vote", "B").send("A", "vote", "B", final=True)
    assert refusal(game.send, "A", "vote", "B") == Why.VOTE_IS_FINAL


def test_player_leader_and_result_agree_on_a_tie():
    game = day().sends(Don="vote A", B="vote A", A="vote B", C="vote B", D="vote E", E="vote D")
    assert game.view("C").tally == game.view().tally == game.view(PUBLIC).tally
    assert [len(votes) for votes in game.view("C").tally.values()] == [2, 2, 1, 1]
    assert game.close().deaths == []


def test_everyone_sees_who_owes_a_post_or_a_vote_and_only_a_first_post_is_logged():
    game = day().do(core.post, "A").send("B", "vote", "A")
    assert (game.view(PUBLIC).owes_post, game.view(PUBLIC).owes_vote) == ((0, 3, 4, 5), (0, 1, 3, 4, 5))
    assert core.post(game.game, 1) == core.post(game.game, 2) == []


@pytest.mark.parametrize("afresh", [False, True])
def test_a_red_vote_for_a_removed_player_is_void_and_costs_nothing(afresh):
    game = day().send("A", "vote", "B", final=True).do(core.remove, "B")
    assert game.view("A").latest(core.asks.AnswerVoided).removed == game.seat("B")
    if afresh:
        game.send("A", "vote", "D")
    game.round(Don="vote C", C="vote D", D="vote C", E="vote C")
    assert game.deaths == [["B", "removed"], ["C", "hanged"]]
    assert len(game.view().latest(core.events.VotesCounted).votes) == 4 + afresh


def test_the_ban_on_the_first_victim_outlasts_a_silent_night_and_ends_with_a_saved_one():
    game = mafia(Don="mafioso", Doc="protector", citizens=4, options={"previous_first_victim": 2})
    patt = {"Don": "vote A", "Doc": "vote A", "C": "vote D", "A": "vote B", "D": "vote B", "B": "vote C"}
    game.round().round(**patt)
    assert refusal(game.send, "Don", "kill", "A") == Why.TARGET_BARRED
    game.round(Don="kill B", Doc="protect B")
    assert game.view(PUBLIC).events(Survived) == [Survived(3)]
    assert game.view(PUBLIC).known_roles == {}
    assert game.round(**patt).round(Don="kill A").deaths == [["A", "killed"]]
    assert core.first_victim(game.view(PUBLIC)) == game.seat("B")


def test_a_mafioso_may_name_himself():
    assert mafia(Don="mafioso", citizens=4).round(Don="kill Don").winners == ["A", "B", "C", "D"]


def test_a_leaders_own_role_makes_a_night_choice_that_only_lands_on_his_desk():
    sniper = CustomRole("custom_1", "citizens", night_choice=True)
    game = mafia(Don="mafioso", Sniper="custom_1", citizens=3, custom_roles=(sniper,)).send("Sniper", "choose", "Don")
    assert [ask.answer.targets for ask in game.view().asks if ask.id == "choose"] == [(0,)]
    assert game.close().deaths == []
    assert game.do(core.remove, "Don").winners == ["Sniper", "A", "B", "C"]


def test_a_leaders_own_role_on_the_mafias_side_is_one_of_them():
    game = mafia(Don="mafioso", Spy="custom_1", citizens=3, custom_roles=(CustomRole("custom_1", "mafia"),))
    assert game.view("Spy").rooms == {"mafia": (0, 1)}
    assert game.round(Spy="kill A").do(core.remove, "B").winners == ["Don", "Spy"]
