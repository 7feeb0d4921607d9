import pytest

from forum import actions as forum
from forum.actions import editing
from forum.policy import NotAllowed
from tests.play import Play, member

CAST = {"Ann": "mafia", "Bert": "town cop", "Cas": "town", "Dirk": "town", "Eva": "town"}


def game_with(clock, options=None, **cards):
    return Play(clock, "composed", CAST | cards, options=options or {})


def vote(play, target, *voters):
    for voter in voters:
        play.say(voter, f"[b]Vote: {target}[/b]")


def press(play, name, **form):
    step = play.context.view().step.serial
    return play.client(name).post(play.url("games:answer"), {"text": "", "step": step, **form}, follow=True)


def test_votes_change_freely_and_the_tally_says_how_many_end_the_day(db, clock):
    play = game_with(clock)
    vote(play, "Ann", "Bert", "Cas")
    play.say("Cas", "[b]Unvote[/b]")
    assert play.say("Dirk", "Vote: no lynch").facts == "Vote: nobody"
    press(play, "Eva", vote="cast", vote_for="0")
    assert play.latest_post.source == "[b]Vote: Ann[/b]"
    page = play.page(None)
    assert "Votes needed to end the day: 3" in page
    assert "No vote yet:</strong> Ann, Cas" in page
    assert "Cas → Unvote" in play.client(None).get(play.url("games:votes")).content.decode()


def test_the_deciding_vote_closes_the_day_and_a_later_one_is_refused_in_words(db, clock):
    play = game_with(clock)
    step = play.context.view().step.serial
    vote(play, "Cas", "Ann", "Bert", "Dirk")
    assert play.deaths == [("Cas", "hanged")]
    hammer, count, story = play.game.thread.posts.order_by("number")[3:]
    assert hammer.facts == "Vote: Cas · The vote of Dirk makes a majority for: Cas."
    assert "<table" in count.html
    assert "Ann, Bert, Dirk" in count.html
    assert "Cas was hanged. Role: townie." in story.facts
    page = press(play, "Eva", vote="cast", vote_for="0", step=step, text="Wait!").content.decode()
    assert "The day was over before your vote arrived" in page
    assert "Wait!" in page


def test_a_vote_after_the_one_that_ends_the_game_is_refused_too(db, clock):
    play = game_with(clock)
    step = str(play.context.view().step.serial)
    vote(play, "Ann", "Bert", "Cas", "Dirk")
    assert play.game.is_over
    with pytest.raises(NotAllowed, match="The day was over"):
        play.say("Eva", "Vote: Bert", fields={"step": step})


def test_a_deciding_vote_for_half_a_name_is_confirmed_first(db, clock):
    play = game_with(clock, Maximilian="town")
    vote(play, "Maxim", "Ann", "Bert", "Cas")
    page = play.client("Dirk").post(play.game.thread.get_absolute_url() + "reply/", {"text": "Vote: Maxim"})
    assert "Send as my vote for Maximilian" in page.content.decode()
    assert play.deaths == []
    press(play, "Dirk", vote="cast:5", text="Vote: Maxim")
    assert play.deaths == [("Maximilian", "hanged")]


def test_a_vote_cannot_be_edited_into_a_post(db, clock):
    play = game_with(clock)
    with pytest.raises(NotAllowed, match="cannot be edited"):
        editing.edit(member("Ann"), play.say("Ann", "Hello"), "[b]Vote: Bert[/b]")


def test_a_secret_ballot_shows_only_totals_and_a_death_only_the_side(db, clock):
    play = game_with(clock, {"ballot": "secret", "reveal": "faction"})
    play.answer(Ann="Bert", Cas="vote Bert", Dirk="vote Ann", Eva="vote nobody")
    play.answer(Dirk="Unvote")
    assert "tally-count" not in play.page("Eva")
    play.reach_deadline()
    count, story = play.game.thread.posts.order_by("number")[1:]
    assert "[td]Bert[/td][td]2[/td][/tr]\n[tr][td]nobody[/td][td]1[/td][/tr]\n[/table]" in count.source
    assert "Bert was hanged. Side: the town." in story.facts
    assert "town cop" not in play.page("Eva").split("Roles:")[1].split("Fingerprint")[1]


def test_the_mayor_votes_twice_and_names_the_next_before_meeting_the_dead(db, clock):
    play = game_with(clock, {"mayor": True})
    vote(play, "Cas", "Bert", "Cas", "Dirk")
    play.reach_deadline()
    assert "Cas is the new mayor." in play.latest_post.facts
    vote(play, "Eva", "Cas")
    assert '<span class="tally-count">2</span>' in play.page(None)
    vote(play, "Cas", "Ann", "Bert", "Dirk")
    assert "until the next mayor is named" in play.latest_post.facts
    assert not play.room("graveyard").memberships.filter(persona=play.player("Cas").persona).exists()
    play.answer(Cas="Bert")
    assert "Bert is the new mayor." in play.latest_post.source
    assert play.player("Cas").stage == "gone"


def test_a_shot_by_day_is_confirmed_then_published_and_a_hunter_fires_within_the_day(db, clock):
    play = game_with(clock, Cas="town day vigilante", Dirk="town hunter")
    vote(play, "Eva", "Ann")
    assert play.write("Cas", "kill Dirk").startswith("❓")
    play.answer(Cas="yes")
    assert "Dirk was killed." in play.latest_post.facts
    assert "All votes are cleared." in play.latest_post.facts
    assert "Who do you take with you?" in play.told("Dirk")
    with pytest.raises(NotAllowed, match="dead"):
        play.say("Dirk", "Hello")
    press(play, "Dirk", ask="shoot", target="0")
    assert (play.deaths, play.game.status) == ([("Dirk", "killed"), ("Ann", "shot")], "finished")


def test_a_shot_by_day_is_not_refused_for_writing_too_fast(db, clock, settings):
    settings.FORUM_RATES = settings.FORUM_NEW_ACCOUNT_RATES = {"message": (1, 600)}
    play = game_with(clock, Cas="town day vigilante")
    assert play.write("Cas", "kill Dirk").startswith("❓")
    play.answer(Cas="yes")
    assert play.deaths == [("Dirk", "killed")]


def test_without_day_talk_a_room_opens_only_at_night(db, clock):
    play = game_with(clock, {"day_talk": False})
    assert "only post in this room at night" in play.page("Ann", play.room("mafia"))
    with pytest.raises(NotAllowed, match="only post in this room at night"):
        forum.reply(member("Ann"), play.room("mafia"), "Psst")
    play.reach_deadline()
    assert forum.reply(member("Ann"), play.room("mafia"), "Psst").source == "Psst"
