import pytest

import game_core
from game_core import LEADER
from tests.play import member
from tests.site.desk.leader import Leader, text_of
from werewolf.games.models import Watcher
from werewolf.games.signup import signups

PLAIN = ["Cas", "Dina", "Eva", "Fay", "Gus"]


def reserve(game, name="Rosa"):
    signups.sign_up(game.id, member(name), "reserve")


def may_read(game, name, thread):
    return game.client(name).get(thread.get_absolute_url()).status_code == 200


def test_role_partner_rooms_and_result_follow_the_seat(weerwolven):
    game = weerwolven([*PLAIN, "Hanna"], Anna="wolf", Bram="wolf", Cupid="cupid")
    game.finish_phase(Cupid="couple Anna and Cas", Dina="Hanna")
    private = [game.player("Anna").thread, game.room("wolves"), game.room("lovers")]
    reserve(game)
    leader = Leader(game)
    leader.rules("replace", "Anna is ill", seat=0, reserve="Rosa")

    assert game.latest_post.source == "Rosa replaces Anna."
    assert [may_read(game, "Rosa", thread) for thread in private] == [False, True, True]
    assert [may_read(game, "Anna", thread) for thread in private] == [False] * 3
    assert game.client("Anna").get(game.url("games:seat")).status_code == 404
    assert f'href="{game.url("games:seat")}"' in game.page("Rosa", game.player("Rosa").thread)
    assert "Rosa" in game.player("Rosa").thread.title
    assert "Cas" in text_of(game.client("Rosa").get(game.url("games:seat")))
    assert "Anna is ill" in member("Anna").notifications.filter(kind="message").get().subject
    assert signups.lists_of(game.context).reserves == []
    game.finish_phase(Rosa="Gus")
    assert ("Gus", "eaten") in game.deaths
    assert "The winners: Rosa, Cupid and Cas" in leader.rules("end", side="lovers")
    proof = game_core.proof(game.context.log, game.game.dealt_names)
    assert "hash" not in game_core.verify(proof, game.game.commitment)


def test_a_reserve_seated_before_the_opening_is_in_the_fingerprint(weerwolven):
    game = weerwolven(PLAIN, Anna="wolf", start=False)
    reserve(game)
    leader = Leader(game)
    leader.rules("replace", seat=1, reserve="Rosa")
    leader.posts("start")
    opening = game.game.thread.posts.get()
    assert "Anna, Rosa, Dina" in opening.facts
    assert game_core.commitment(game.context.log, game.context.names) in opening.facts


def test_a_replacement_in_an_anonymous_game_names_no_account(weerwolven):
    game = weerwolven(PLAIN, Anna="wolf", is_anonymous=True, aliases=[f"Owl {letter}" for letter in "ABCDEFG"])
    old = game.player("Anna").persona.name
    reserve(game)
    Leader(game).rules("replace", seat=0, reserve="Rosa")
    new = game.player("Rosa")
    assert game.latest_post.source == f"{new.persona.name} replaces {old}."
    assert new.persona.name.startswith("Owl")
    assert "Rosa" not in game.page(None) + new.thread.title
    assert "Anna" not in game.page("Rosa", new.thread)


def test_a_reserve_who_has_since_seen_the_secrets_cannot_take_a_seat(game):
    reserve(game)
    Watcher.objects.create(game=game.game, account=member("Rosa"), knows_secrets=True)
    assert "cannot play in it" in Leader(game).previews("replace", seat=0, reserve="Rosa")[0]


def test_the_dead_neither_take_nor_give_up_a_seat(game):
    reserve(game)
    game.finish_phase(Cas="Gus")
    leader = Leader(game)
    assert not leader.previews("replace", seat=0, reserve="Gus")[1]["seen"]
    assert not leader.previews("replace", seat=game.player("Gus").seat, reserve="Rosa")[1]["seen"]


def test_a_red_card_brings_an_offer_and_a_warning_if_it_would_betray_a_night_duty(weerwolven):
    game = weerwolven(PLAIN, Anna="wolf", Bram="wizard")
    for _round in range(3):
        game.finish_phase()
    leader = Leader(game)
    assert "A red card for Bram" in leader.reads()
    assert "night role" in leader.reads()
    for _round in range(2):
        game.finish_phase()
    reserve(game)
    assert "night role" in leader.previews("replace", seat=1, reserve="Rosa")[0]
    assert "night role" not in leader.rules("replace", seat=2, reserve="Rosa")
    assert 2 not in game.context.view(LEADER).misses
    assert "A red card for Rosa" not in leader.reads()


def test_a_co_leader_sees_nothing_until_he_accepts(game):
    reserve(game, "Zoë")
    Leader(game).rules("invite", "I am away on Friday", name="zoe")
    guest = Leader(game, "Zoë")
    assert guest.client.get(guest.url("desk")).status_code == 404
    assert "I am away on Friday" in guest.reads("invitation")
    assert "All roles" in guest.posts("invitation", accept="")
    assert may_read(game, "Zoë", game.room("wolves"))
    assert may_read(game, "Zoë", game.player("Cas").thread)
    assert "Zoë also leads" in game.latest_post.source
    assert signups.lists_of(game.context).reserves == []


@pytest.mark.parametrize("how", ["declined", "withdrawn"])
def test_an_invitation_can_come_to_nothing(game, how):
    guest, leader = Leader(game, "Zoë"), Leader(game)
    leader.rules("invite", name="Zoë")
    if how == "declined":
        guest.posts("invitation", decline="")
    else:
        leader.rules("uninvite", name="Zoë")
    assert guest.client.post(guest.url("invitation"), {"accept": ""}).status_code == 404
    assert game.game.leaders.count() == 1


def test_whoever_took_a_seat_after_his_invitation_cannot_accept_it(game):
    reserve(game)
    leader = Leader(game)
    leader.rules("invite", name="Rosa")
    leader.rules("replace", seat=0, reserve="Rosa")
    assert "cannot lead it" in Leader(game, "Rosa").posts("invitation", accept="")
    assert game.game.leaders.count() == 1


@pytest.mark.parametrize(
    ("name", "why"), [("Anna", "cannot lead it"), ("Leader", "already"), ("Han", "Did you mean Hanna?")]
)
def test_who_cannot_be_invited(game, name, why):
    assert why in Leader(game).previews("invite", name=name)[0]


def test_a_spectator_is_admitted_by_name_and_a_player_is_not(weerwolven):
    game = weerwolven(PLAIN, Anna="wolf", dead_see_roles=True)
    leader, _sam = Leader(game), member("Sam")
    assert "see every role" in leader.rules("admit", name="Sam")
    assert may_read(game, "Sam", game.room("spectators"))
    assert game.game.watchers.get().knows_secrets
    assert "cannot be its spectators" in leader.previews("admit", name="Cas")[0]
