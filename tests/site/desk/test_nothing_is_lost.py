"""What waits for the leader stays in sight, and what he confirms is done."""

import pytest

from forum import actions as forum
from moderation.models import Sanction
from tests.play import member
from tests.site.desk.leader import Leader, text_of
from werewolf.archive import profiles
from werewolf.desk import unresolved_messages
from werewolf.games.signup import signups

TRACKER = {"id": "custom_1", "name": "tracker", "side": "citizens", "text": "You follow.", "night_choice": True}
CITIZENS = ["Cas", "Dina", "Eva", "Fay", "Gus"]


@pytest.fixture
def night(mafia):
    return mafia(CITIZENS, Anna="mafioso", Bram="custom_1", custom_roles=[TRACKER])


def test_the_leader_hears_of_an_own_roles_choice_and_a_changed_one_waits_again(night):
    leader, alerts = Leader(night), night.leader.notifications.filter(url__contains="desk")
    night.answer(Anna="Gus")
    assert not alerts.exists()
    night.answer(Bram="Anna")
    assert alerts.exists()
    assert "to resolve Answered" in leader.posts("private_answer", seat=1, text="She went out.")
    night.answer(Bram="Cas")
    page = leader.reads()
    assert "to resolve Answered" not in page
    assert "changed this choice since you answered" in page


def test_an_unanswered_choice_outlasts_the_dusk(night):
    night.finish_phase(Bram="Anna")
    for name in ["Anna", "Bram", *CITIZENS]:
        night.say(name, f"[color=blue]{'Gus' if name != 'Gus' else 'Fay'}[/color]")
    night.finish_phase()
    leader = Leader(night)
    assert "Night 1 · Bram (Tracker) → Anna" in leader.reads()
    assert "(Tracker) →" not in leader.posts("private_answer", seat=1, text="She stayed at home.")


def test_messages_beyond_the_newest_are_counted_and_can_be_opened(game, monkeypatch):
    monkeypatch.setattr(unresolved_messages, "MOST_SHOWN", 2)
    for word in ("apples", "pears", "plums"):
        game.clock.shift(60)
        game.write("Fay", f"Do you like {word}?")
    page = Leader(game).reads()
    assert "also wait (1)" in page
    assert "apples" not in page
    assert "apples" in Leader(game).reads(messages="all")


def test_the_bar_can_be_ticked_while_confirming(game):
    leader = Leader(game)
    _page, fields = leader.previews("remove", seat=game.player("Gus").seat)
    assert "Done" in leader.posts("remove", **fields, bar="on", reason="Cheated")
    assert Sanction.objects.get().subject == member("Gus")


def test_an_accepted_invitation_leads_to_the_desk(game):
    Leader(game).rules("invite", name=member("Zoe").username)
    zoe = Leader(game, "Zoe")
    zoe.posts("invitation", accept="1")
    assert zoe.client.get(zoe.url("invitation")).url == zoe.url("desk")


def test_someone_replaced_before_the_game_began_has_not_played_it(mafia):
    play = mafia(CITIZENS, Anna="mafioso", start=False)
    leader = Leader(play)
    signups.sign_up(play.id, member("Zoe"), "reserve")
    leader.rules("replace", seat=play.player("Gus").seat, reserve="Zoe")
    leader.rules("deal_again")
    leader.posts("start")
    leader.rules("end", side="mafia")
    for name, count in (("Gus", 0), ("Zoe", 1)):
        persona = forum.own_persona(member(name))
        assert len(profiles.appearances(profiles.seats_of(persona, play.leader))) == count
        assert ("Full moon" in text_of(leader.client.get(persona.get_absolute_url()))) == bool(count)
