import pytest

from forum.policy import NotAllowed
from tests.play import member
from werewolf.accounts.actions import change_settings


def rename(name):
    change_settings(member(name), name=f"{name}ke", language="en", time_zone="UTC")


def test_a_name_is_locked_from_the_deal_to_the_end(weerwolven):
    play = weerwolven(["Bert", "Cas", "Dina", "Eef", "Finn"], Anna="wolf")
    with pytest.raises(NotAllowed, match="cannot change your name"):
        rename("Bert")
    play.finish_phase(Bert="Anna")
    rename("Bert")
    assert "Bertke" in play.context.names


def test_an_anonymous_game_locks_no_name(weerwolven):
    play = weerwolven(["Bert", "Cas", "Dina", "Eef", "Finn"], Anna="wolf", is_anonymous=True, aliases=list("UVWXYZ"))
    rename("Bert")
    assert play.player("Bertke")
