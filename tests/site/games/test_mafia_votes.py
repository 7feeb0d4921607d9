"""The ways to vote in Mafia's game thread: the control, typed votes, and what is confirmed first."""

import pytest

from forum.actions.editing import edit
from forum.policy import NotAllowed
from tests.play import member
from werewolf.games.models import Player

CITIZENS = ["Bodo", "Cora", "Dirk", "Martina", "Rosa"]


@pytest.fixture
def day(mafia):
    return mafia(CITIZENS, Anke="mafioso", options={"start": "day"})


def votes(play):
    return [(play.context.names[vote.targets[0]], vote.final) for vote in play.context.view().votes]


def send(play, text, *, writer="Bodo", **fields):
    """Submits the reply form, with one of the vote buttons if `vote` is given."""
    url = play.url("games:answer") if "vote" in fields else f"/t/{play.game.thread_id}/reply/"
    return play.client(writer).post(url, {"text": text, "step": 1, "token": "form", **fields}, follow=True).text


def test_the_control_sends_the_post_with_its_vote_once(day):
    for _tap in range(2):
        page = send(day, "Too quiet.", vote="blue", vote_for=2)
    assert [post.source for post in day.game.thread.posts.filter(is_vote=True)] == [
        "Too quiet.\n\n[color=blue]Cora[/color]"
    ]
    assert "Your next vote is final" in page
    page = send(day, "", vote="red", vote_for=3)
    assert (votes(day), "Your vote for Dirk is final" in page) == ([("Dirk", True)], True)


def test_a_vote_button_without_a_name_or_a_session_keeps_the_text(day):
    page = send(day, "Long thoughts", vote="red", vote_for="")
    assert ("Choose first" in page, "Long thoughts</textarea>" in page) == (True, True)
    assert "your text is back" in send(day, "Long thoughts", writer=None, vote="red", vote_for=2)
    assert votes(day) == []


@pytest.mark.parametrize(
    ("text", "fields"), [("[b]Vote: Cora[/b]", {}), ("[color=blue][/color]Cora", {}), ("Hm.", {"vote_for": 2})]
)
def test_a_post_that_only_looks_like_a_vote_comes_back_with_one_tap_to_make_it_one(day, text, fields):
    assert 'value="blue:2">Send as my vote for Cora' in send(day, text, **fields)
    assert "There is no vote in this post" in send(day, text, without_vote=1, **fields)
    assert votes(day) == []
    send(day, text, vote="blue:2")
    assert votes(day) == [("Cora", False)]


def test_a_list_of_reads_with_one_name_in_red_is_confirmed_first(day):
    reads = "Cora: fine\nRosa: quiet\n[color=red]Dirk[/color]"
    assert "Send as my final vote for Dirk" in send(day, reads)
    assert "Send as my final vote for Dirk" in send(day, reads, vote="blue", vote_for=3)
    assert votes(day) == []
    send(day, reads, vote="red:3")
    assert votes(day) == [("Dirk", True)]


def test_a_replaced_players_name_means_his_seat_and_no_look_alike(day):
    rosa, martin = day.player("Rosa"), member("Martin").personas.get()
    Player.objects.create(game=day.game, seat=rosa.seat, persona=martin, thread=rosa.thread, stage="replaced")
    assert "Send as my final vote for Rosa" in send(day, "[color=red]Martin[/color]")


def test_unvote_and_vote_in_blue_moves_the_vote_and_its_badge_is_final(day):
    day.say("Bodo", "[color=blue]Dirk[/color]")
    assert "final-vote" not in day.page(None)
    with pytest.raises(NotAllowed, match="not withdrawn"):
        day.say("Bodo", "[b]Unvote[/b]")
    day.say("Bodo", "[color=blue]Unvote, Vote: Cora[/color]")
    assert (votes(day), day.page(None).count("final-vote")) == ([("Cora", True)], 1)


def test_a_leader_can_let_typed_votes_count(mafia):
    day = mafia(CITIZENS, Anke="mafioso", options={"start": "day"}, house_rules={"typed_votes": True})
    post = day.say("Bodo", "FoS: Dirk\nVote: Cora")
    assert votes(day) == [("Cora", False)]
    with pytest.raises(NotAllowed, match="cannot be edited"):
        edit(member("Bodo"), post, "Vote: Dirk")
    with pytest.raises(NotAllowed, match="not clear"):
        day.say("Bodo", "[vote]Zacharias[/vote]")
    with pytest.raises(NotAllowed, match="final vote, for Martina"):
        day.say("Bodo", "##vote mart")
    day.say("Bodo", "[b]unvote, vote Martina[/b]")
    assert votes(day) == [("Martina", True)]
