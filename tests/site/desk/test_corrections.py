import pytest

from game_core import LEADER
from moderation.cards import barring_card
from moderation.models import Sanction
from tests.play import announce, member
from tests.site.desk.leader import Leader
from werewolf.games.signup import signups
from werewolf.games.signup.signups import card_scopes


def seat(game, name):
    return game.player(name).seat


def test_nothing_is_done_without_a_preview_or_without_a_reason(game):
    leader = Leader(game)
    leader.posts("remove", seat=seat(game, "Gus"), reason="Unseen")
    _page, fields = leader.previews("remove", seat=seat(game, "Gus"))
    assert "required" in leader.posts("remove", **fields, reason=" \u200b ")
    assert "at most 500" in leader.posts("remove", **fields, reason="x" * 501)
    assert game.deaths == []
    assert not game.game.rulings.exists()


def test_a_correction_is_refused_when_its_consequences_have_changed(game):
    leader = Leader(game)
    _page, fields = leader.previews("remove", seat=seat(game, "Gus"))
    game.answer(Cas="Gus")
    page = leader.posts("remove", **fields, reason="My long reason")
    assert "Nothing has been done" in page
    assert "The answer from Cas is void" in page
    assert "My long reason" in page
    assert game.deaths == []


def test_a_vote_that_changes_no_consequence_does_not_send_the_leader_back(game):
    leader = Leader(game)
    _page, fields = leader.previews("remove", seat=seat(game, "Gus"))
    game.answer(Cas="Fay")
    assert "Done" in leader.posts("remove", **fields, reason="Cheating")


def test_a_preview_does_not_outlast_its_phase(game):
    leader = Leader(game)
    _page, fields = leader.previews("remove", seat=seat(game, "Gus"))
    game.finish_phase(Cas="Fay")
    assert "Nothing has been done" in leader.posts("remove", **fields, reason="Cheating")


def test_a_removal_is_public_and_logged_and_the_hunter_does_not_shoot(game):
    leader = Leader(game)
    leader.rules("remove", "Shared <b>screenshots</b>", seat=seat(game, "Eva"))
    assert game.deaths == [("Eva", "removed")]
    assert game.context.view().step.pace == "day"
    assert "Shared &lt;b&gt;screenshots" in game.page(None)
    assert "The leader has removed Eva from the game. Shared <b>screenshots</b>" in leader.reads()


def test_the_apprentice_inherits_from_a_removed_seer(weerwolven):
    game = weerwolven(["C", "D", "E", "F"], Anna="wolf", Bram="seer", Pim="apprentice")
    assert "Pim takes over a role" in Leader(game).rules("remove", seat=seat(game, "Bram"))
    assert "You take over a role" in game.told("Pim")


def test_a_vote_for_a_removed_player_is_void_and_its_sender_goes_free(mafia):
    game = mafia(["Bea", "Cas", "Dina", "Eva", "Fay", "Gus"], Anna="mafioso")
    game.reach_deadline()
    game.say("Bea", "[color=red]Gus[/color]")
    Leader(game).rules("remove", seat=seat(game, "Gus"))
    assert "void" in game.latest_post.facts
    for name in ("Anna", "Cas", "Dina", "Eva"):
        game.say(name, "[color=blue]Fay[/color]")
    game.say("Fay", "[color=blue]Eva[/color]")
    game.reach_deadline()
    assert game.deaths == [("Gus", "removed"), ("Fay", "hanged")]


def test_a_bar_stays_sealed_until_the_end(game):
    leader, scopes = Leader(game), card_scopes(game.game)
    leader.rules("remove", seat=seat(game, "Gus"), bar="on")
    assert barring_card(member("Gus"), scopes) is None
    leader.rules("end", side="village")
    assert barring_card(member("Gus"), scopes)


def test_a_bar_takes_effect_when_the_removal_itself_ends_the_game(weerwolven):
    game = weerwolven(["B", "C", "D", "E", "F"], Anna="wolf")
    assert "The winners" in Leader(game).rules("remove", seat=0, bar="on")
    assert barring_card(member("Anna"), card_scopes(game.game))


def test_private_corrections_leave_no_public_trace(game):
    game.finish_phase(Cas="Gus")
    leader, before = Leader(game), game.game.thread.post_count
    told = game.told("Fay")
    leader.rules("enter_answer", "By telephone", question=f"{seat(game, 'Dina')}:protect", target_1=seat(game, "Fay"))
    leader.rules("void_answer", question=f"{seat(game, 'Dina')}:protect")
    leader.rules("strike_miss", miss=f"{seat(game, 'Dina')}:1")
    assert game.game.thread.post_count == before
    assert game.told("Fay") == told
    assert all(words in game.told("Dina") for words in ("The leader entered this", "void", "excused"))


def test_an_entered_answer_counts_and_the_pack_hears_of_it(game):
    game.finish_phase(Cas="Gus")
    Leader(game).rules("enter_answer", question="0:eat", target_1=seat(game, "Fay"))
    assert "Fay" in game.room("wolves").posts.latest("number").source
    game.finish_phase()
    assert ("Fay", "eaten") in game.deaths


def test_an_entered_shot_ends_its_step_at_once(game):
    game.finish_phase(Cas="Eva")
    page = Leader(game).rules("enter_answer", question=f"{seat(game, 'Eva')}:shoot", target_1=0)
    assert "Seen by: everyone" in page
    assert game.deaths == [("Eva", "hanged"), ("Anna", "shot")]


def test_an_answer_that_the_rules_refuse_is_explained(weerwolven):
    game = weerwolven(["C", "D", "E", "F", "G"], Anna="wolf", Cupid="cupid")
    page, fields = Leader(game).previews("enter_answer", question="1:couple", target_1=2, target_2=2)
    assert "same choice twice" in page
    assert not fields["seen"]


def test_the_leader_is_told_when_the_reason_for_an_answer_will_be_public(mafia):
    game = mafia(["B", "C", "D", "E", "F"], Anna="mafioso")
    leader = Leader(game)
    assert "The players involved" in leader.previews("enter_answer", question="0:kill", target_1=1)[0]
    game.reach_deadline()
    assert "Everyone can read it at once" in leader.rules("enter_answer", question="0:vote", target_1=1)


def test_centre_cards_can_be_entered(one_night):
    game = one_night(["Cas"], Anna="wolf", Bram="seer")
    ask = next(ask for ask in game.context.view(1).asks if ask.centre)
    assert "card 1 and card 3" in Leader(game).rules("enter_answer", question=f"1:{ask.id}", target_1=1, target_2=3)


def test_a_voided_vote_does_not_count_and_is_no_miss(game):
    game.answer(Cas="Gus")
    Leader(game).rules("void_answer", question=f"{seat(game, 'Cas')}:hang")
    game.finish_phase()
    assert game.deaths == []
    assert seat(game, "Cas") not in game.context.view(LEADER).misses


def test_a_struck_miss_takes_its_warning_with_it_even_after_the_game(game):
    for _round in range(3):
        game.finish_phase()
    leader, warnings = Leader(game), Sanction.objects.filter(subject=member("Gus"))
    leader.rules("end", side="nobody")
    assert warnings.in_force().count() == 1
    leader.rules("strike_miss", miss=f"{seat(game, 'Gus')}:1")
    assert warnings.in_force().count() == 0


def test_a_result_is_taken_back_once(game):
    leader = Leader(game)
    assert "no result that can be taken back" in leader.reads("retract")
    game.finish_phase(Cas="Gus")
    assert "Back among the living: Gus" in leader.rules("retract")
    assert "no result that can be taken back" in leader.reads("retract")
    game.finish_phase(Cas="Fay", Gus="Fay")
    assert game.deaths == [("Fay", "hanged")]


def test_an_ended_game_has_the_leaders_winner_and_takes_no_more_corrections(game):
    leader = Leader(game)
    _page, fields = leader.previews("remove", seat=0)
    leader.rules("end", side="wolves")
    assert (game.game.status, game.context.view().winners) == ("finished", (0, 1))
    assert "not possible" in leader.posts("remove", **fields, reason="Too late")
    assert "not possible" in leader.reads("retract")


@pytest.mark.parametrize("start", [True, False])
def test_a_dealt_game_can_be_cancelled(weerwolven, start):
    game = weerwolven(["B", "C", "D", "E", "F"], Anna="wolf", start=start)
    Leader(game).rules("cancel")
    assert (game.game.status, game.game.due_at) == ("cancelled", None)
    assert "This game was cancelled" in Leader(game).reads()


def test_before_the_deal_someone_is_taken_off_the_list_and_the_game_is_cancelled(db, clock):
    game = announce("weerwolven", ["wolf", *["villager"] * 5])
    signups.sign_up(game.pk, member("Anna"), "join")
    leader = Leader(game)
    leader.rules("strike_off", "Second account", name="Anna")
    assert "Nobody has signed up" in leader.reads()
    assert "Second account" in member("Anna").notifications.get().subject
    leader.rules("cancel", "No time")
    game.refresh_from_db()
    assert game.status == "cancelled"
    assert "No time" in game.signup_thread.posts.latest("number").facts


def test_a_double_click_deals_again_only_once(weerwolven):
    game = weerwolven(["B", "C", "D", "E", "F"], Anna="wolf", start=False)
    leader, first = Leader(game), game.game.commitment
    _page, fields = leader.previews("deal_again")
    leader.posts("deal_again", **fields, reason="A leak")
    second = game.game.commitment
    leader.posts("deal_again", **fields, reason="A leak")
    assert first != second == game.game.commitment
    assert "A leak" in game.game.signup_thread.posts.latest("number").facts


def test_the_log_and_the_notice_are_in_the_games_language(weerwolven):
    game = weerwolven(["B", "C", "D", "E", "F"], Anna="wolf", language="nl")
    assert "The leader has paused the game." in Leader(game).rules("pause")
    assert game.game.rulings.get().text == game.latest_post.source == "De spelleider heeft het spel gepauzeerd."
