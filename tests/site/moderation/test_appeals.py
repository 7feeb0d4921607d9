import pytest

from moderation.cards import barring_card, give_red_card
from moderation.models import Appeal
from tests.site.moderation.members import words


@pytest.fixture
def appealed(mod, other_mod, anna):
    card = mod.gives(anna, "red_card")
    assert anna.sends("appeal", card, plea="It was my cat").status_code == 302
    return card


def test_another_moderator_grants_an_appeal(mod, other_mod, anna, appealed):
    assert (mod.news, other_mod.news) == ([], ["An appeal is waiting"])
    assert "It was my cat" in other_mod.reads("dashboard")
    other_mod.sends("decide", appealed, verdict="granted", answer="Cats do that")
    assert barring_card(anna.user, []) is None
    assert "Appeal granted It was my cat Cats do that" in anna.reads("record")
    assert "Appeal granted : Red card · Anna Cats do that Otto" in mod.reads("log")


def test_a_rejected_appeal_is_final(other_mod, anna, appealed):
    other_mod.sends("decide", appealed, verdict="rejected", answer="You have no cat")
    assert "Appeal rejected" in anna.news
    assert "only once" in words(anna.sends("appeal", appealed, plea="My dog, then"))
    assert "already been decided" in words(other_mod.sends("decide", appealed, verdict="granted", answer="Hm"))
    assert barring_card(anna.user, []) == appealed
    assert Appeal.objects.get().plea == "It was my cat"


def test_the_giver_does_not_decide_while_there_is_another(mod, appealed):
    assert "Another moderator must" in words(mod.sends("decide", appealed, verdict="rejected", answer="No"))
    assert Appeal.objects.get().verdict == ""


def test_the_giver_decides_when_he_is_the_only_moderator(mod, anna):
    card = mod.gives(anna, "red_card")
    anna.sends("appeal", card, plea="Please")
    mod.sends("decide", card, verdict="granted", answer="All right")
    assert barring_card(anna.user, []) is None


def test_a_moderator_does_not_decide_his_own_appeal(mod, other_mod):
    card = other_mod.gives(mod, "red_card")
    mod.sends("appeal", card, plea="Please")
    assert "Another moderator must" in words(mod.sends("decide", card, verdict="granted", answer="Yes"))
    assert other_mod.sends("decide", card, verdict="rejected", answer="No").status_code == 302


def test_lifting_a_card_settles_its_appeal(mod, anna, appealed):
    mod.sends("lift", appealed, reason="I was wrong")
    assert "Appeal granted" in anna.reads("record")
    assert "Nothing is waiting" in mod.reads("dashboard")


def test_what_is_over_cannot_be_appealed(mod, anna):
    card = give_red_card(anna.user, "Absent")
    mod.sends("lift", card, reason="Forgiven")
    assert "no longer in force" in words(anna.sends("appeal", card, plea="Still cross"))
