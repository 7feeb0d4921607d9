from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from forum.ids import random_id
from tests.play import member
from tests.site.desk.leader import Leader
from werewolf.accounts.models import User
from werewolf.desk import urls
from werewolf.desk.corrections import CORRECTIONS
from werewolf.games.models import UnresolvedMessage

ROUTES = [pattern.name for pattern in urls.urlpatterns[0].url_patterns]


def test_the_desk_shows_roles_debts_and_the_secret_tally_but_never_the_seed(game):
    game.answer(Cas="Gus", Dina="Gus", Gus="Anna")
    desk = Leader(game).reads()
    assert "Cas · Seer" in desk
    assert "Eva · Vote Enter" in desk
    assert "2 Gus Cas, Dina 1 Anna Gus" in desk
    assert game.context.log.state.seed not in desk


def test_the_forecast_gives_each_reason_and_changes_nothing(weerwolven):
    game = weerwolven(["Eva", "Fay", "Gus", "Ivo"], Anna="wolf", Bram="witch", Cas="wizard")
    game.finish_phase()
    game.answer(Anna="Eva", Bram="Cas", Cas="Eva")
    head, leader = game.game.log_head, Leader(game)
    lines = leader.client.get(leader.url("desk")).context["forecast"]
    assert any("bewitched" in line.text and line.readers == "leaders only" for line in lines)
    assert any("Eva" in line.text and line.readers == "everyone" for line in lines)
    assert game.game.log_head == head


@pytest.mark.parametrize("lot", ["tie", "silent cupid", "drunk"])
def test_the_forecast_does_not_tell_how_a_lot_will_fall(weerwolven, one_night, lot):
    def forecast_and_story(seed):
        with patch("werewolf.games.dealing.seating.secrets.token_hex", return_value=f"{seed:064x}"):
            if lot == "drunk":
                game = one_night(["Cas"], Anna="wolf", Bram="drunk")
            else:
                bram = "seer" if lot == "tie" else "cupid"
                game = weerwolven(["Cas", "Dina", "Eva", "Fay"], Anna="wolf", Bram=bram)
                game.answer(Cas="Dina", Dina="Cas")
        leader = Leader(game)
        lines = leader.client.get(leader.url("desk")).context["forecast"]
        return tuple(lines), leader.writes("{victim}", "", 1, preview_story="")

    [(lines, _story)] = {forecast_and_story(seed) for seed in range(5)}
    assert "random" in lines[-1].text


def test_a_leader_who_was_logged_out_returns_to_his_desk(game):
    assert game.client(None).post(game.url("desk:start")).url.endswith(f"?next={game.url('desk:desk')}")


def test_the_desk_takes_as_many_queries_for_a_large_busy_game_as_for_a_small_one(weerwolven):
    def queries(count):
        names = [f"{count}{letter * 4}" for letter in "abcdefghijklmnopqrstu"[:count]]
        game = weerwolven(names, Anna="wolf")
        leader = Leader(game)
        for name in names[1:]:
            game.answer(**{name: "Anna"})
            game.write(name, "Lovely story")
        for seat in range(2, count // 2 + 1):
            leader.rules("void_answer", question=f"{seat}:hang")
        leader.reads()
        with CaptureQueriesContext(connection) as captured:
            leader.reads()
        return len(captured)

    assert queries(5) == queries(16)


@pytest.mark.parametrize("name", ["Cas", "Root", "Stranger"])
def test_to_anyone_but_a_leader_the_game_does_not_exist(game, name):
    game.write("Cas", "Hello")
    member("Root", is_superuser=True)
    User.objects.filter(username="Cas").update(is_superuser=True, is_moderator=True)
    client, nowhere = game.client(name), random_id()
    for route in ROUTES:
        more = [UnresolvedMessage.objects.get().pk] if route == "unresolved_message" else []
        for send in (client.get, client.post):
            statuses = [send(reverse(f"desk:{route}", args=[each, *more])).status_code for each in (game.id, nowhere)]
            assert statuses == [404, 404], route


@pytest.mark.parametrize("ruleset", ["weerwolven", "mafia", "one_night"])
def test_every_page_opens_at_every_stage(request, ruleset):
    villain = {"mafia": "mafioso"}.get(ruleset, "wolf")
    game = request.getfixturevalue(ruleset)(["B", "C", "D", "E", "F"], Anna=villain, start=False)
    leader = Leader(game)
    pages = ["desk", "stories", *(kind.route for _title, kinds in CORRECTIONS for kind in kinds)]
    for move in (lambda: leader.posts("start"), game.reach_deadline, lambda: leader.posts("start")):
        assert {leader.client.get(leader.url(page)).status_code for page in pages} == {200}
        move()
    if not game.game.is_over:
        leader.rules("cancel")
    assert {leader.client.get(leader.url(page)).status_code for page in pages} == {200}


def test_a_practice_game_has_a_desk_without_a_clock_or_other_people(weerwolven):
    game = weerwolven(["Cas", "Dina", "Eva", "Fay", "Gus"], Anna="wolf", is_practice=True)
    leader = Leader(game)
    assert "Anna · Werewolf" in leader.reads()
    for route in ("pause", "deadline", "close", "replace", "invite", "admit"):
        assert "not possible" in leader.reads(route)
    leader.rules("remove", seat=1)
    assert game.deaths == [("Cas", "removed")]
