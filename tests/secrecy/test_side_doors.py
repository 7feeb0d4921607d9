"""Those who leave a game take their secrets with them."""

import pytest

from forum import actions as forum
from forum.actions import editing, profile
from forum.policy import NotAllowed
from tests.play import member
from tests.site.desk.leader import Leader
from werewolf.accounts.actions import change_settings
from werewolf.games.signup import signups
from werewolf.games.threads import rooms

pytestmark = pytest.mark.secrecy
VILLAGERS = ["Bram", "Cas", "Dina", "Eva", "Finn"]


def test_who_knows_the_roles_cannot_write_them_under_old_posts(weerwolven):
    game = weerwolven(VILLAGERS, Anna="wolf", dead_see_roles=True, start=False)
    greeting = forum.reply(member("Bram"), game.game.signup_thread, "Have fun")
    Leader(game).posts("start")
    Leader(game).rules("remove", seat=game.player("Bram").seat)
    rooms.watch(game.id, member("Watcher"), admitted=True)
    for user in (member("Bram"), member("Watcher")):
        with pytest.raises(NotAllowed, match="Until “Full moon” ends"):
            profile.set_signature(user, "Anna is the wolf")
        with pytest.raises(NotAllowed, match="Until “Full moon” ends"):
            change_settings(user, name="Anna is the wolf", language="en", time_zone="UTC")
    with pytest.raises(NotAllowed, match="cannot be edited"):
        editing.edit(member("Bram"), greeting, "Anna is the wolf")
    profile.set_signature(member("Cas"), "Still alive")
    Leader(game).rules("cancel")
    profile.set_signature(member("Bram"), "Anna was the wolf")


def test_a_replacement_knows_what_the_seat_knows_and_not_what_its_player_wrote(weerwolven):
    game = weerwolven(VILLAGERS, Anna="wolf", Gijs="wolf")
    old = game.player("Anna").thread
    game.write("Anna", "Sorry, I was in hospital")
    signups.sign_up(game.id, member("Rosa"), "reserve")
    Leader(game).rules("replace", seat=game.player("Anna").seat, reserve="Rosa")
    assert "Gijs" in game.told("Rosa")
    assert "hospital" not in game.told("Rosa")
    statuses = [game.client(name).get(old.get_absolute_url()).status_code for name in ("Rosa", "Anna", "Leader")]
    assert statuses == [404, 404, 200]
