import csv
import io
import json
import re

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

import game_core
from forum import actions as forum
from forum.models import Persona, Picture
from game_core.scripts.playing import ScriptRun
from game_core.scripts.reading import read_scripts
from tests.play import member
from tests.site.archive.endings import VILLAGERS, correct, hand_over, hang_the_wolf
from werewolf.archive import html_export
from werewolf.games.answers.private_messages import leave_order


def download(play, route, name=None):
    response = play.client(name).get(play.url(route))
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue().decode("utf-8-sig")


def votes(play):
    return list(csv.DictReader(io.StringIO(download(play, "archive:votes"))))


def assert_plays_the_same(play):
    [script] = read_scripts(download(play, "archive:script").encode())
    performance, final = ScriptRun(script), play.context.view()
    again = performance.game.state
    assert final.ended
    assert not performance.refused
    assert (again.deaths, again.ending, again.roles) == (final.deaths, final.ending, final.roles)
    assert again.misses == final.misses


def test_a_much_corrected_game_plays_to_the_same_result_and_says_so_everywhere(weerwolven):
    play = weerwolven([*VILLAGERS, "Gijs", "Hein"], Anna="wolf", Jager="hunter")
    seat = {name: play.player(name).seat for name in play.users}
    leave_order(play.id, member("Jager"), "shoot", [seat["Hein"]])
    leave_order(play.id, member("Anna"), "ranking", [seat["Jager"], seat["Finn"]])
    play.finish_phase(Bert="Eva")
    correct(play, game_core.retract)
    hand_over(play, "Dina", "Nieuw")
    play.answer(Nieuw="Gijs")
    correct(play, game_core.remove, seat["Gijs"])
    play.finish_phase(Bert="Finn")
    play.finish_phase(Anna="I eat Jager")
    while not play.context.view().phase.ballot:
        play.reach_deadline()
    hang_the_wolf(play)

    assert ("Hein", "shot") in play.deaths
    assert_plays_the_same(play)
    assert json.loads(download(play, "archive:script"))["corrected"] is True
    assert "A leader corrected this game." in download(play, "archive:html_export")
    assert {row["Game corrected by a leader"] for row in votes(play)} == {"yes"}
    assert [(row["Voter"], row["Vote for"], row["Counted"]) for row in votes(play)[:3]] == [
        ("Bert", "Eva", "no"),
        ("Nieuw", "Gijs", "no"),
        ("Bert", "Finn", "yes"),
    ]


def test_mafia_plays_to_the_same_result(mafia):
    play = mafia(VILLAGERS, Anna="mafioso")
    play.finish_phase(Anna="Finn")
    play.say("Eva", "Only talking.")
    for name in ("Bert", "Cas"):
        play.say(name, "[color=blue]Dina[/color]")
        play.say(name, "[color=red]Anna[/color]")
    play.finish_phase()
    assert_plays_the_same(play)
    assert "corrected" not in json.loads(download(play, "archive:script"))
    assert "A leader corrected" not in download(play, "archive:html_export")


def test_one_night_plays_to_the_same_result_even_if_two_names_have_become_one(one_night):
    play = one_night(["Cas"], Anna="wolf", Rob="robber", Dirk="drunk")
    play.finish_phase(Rob="Anna")
    play.finish_phase(Anna="I vote Rob", Cas="I vote Rob")
    Persona.objects.filter(name="Cas").update(name="Rob")
    assert_plays_the_same(play)


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)"])
def test_a_name_is_no_formula(weerwolven, name):
    play = hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf"))
    Persona.objects.filter(name="Anna").update(name=name)
    assert {row["Vote for"] for row in votes(play)} == {f"'{name}"}


def test_the_file_holds_the_thread_and_the_rooms_and_needs_nothing_else(weerwolven, monkeypatch):
    monkeypatch.setattr(html_export, "POSTS_AT_ONCE", 2)
    play = weerwolven(VILLAGERS, Anna="wolf")
    shown = Picture.objects.create(owner=member("Bert"), thread=play.game.thread, webp=b"shown")
    private = Picture.objects.create(owner=member("Bert"), thread=play.player("Bert").thread, webp=b"private")
    for writer, picture in (("Bert", shown), ("Bert", shown), ("Dina", private)):
        play.say(writer, f"[img]{picture.get_absolute_url()}[/img] <script>")
    forum.hide_post(play.say("Cas", "An insult"))
    forum.reply(member("Anna"), play.room("wolves"), "Alone in the den")
    play.write("Dina", "For the leader only")
    html = download(hang_the_wolf(play), "archive:html_export")

    assert all(f'id="p-{post.pk}"' in html for post in play.game.thread.posts.filter(hidden=False))
    assert "Alone in the den" in html
    assert html.count("data:image/webp;base64,") == html.count("base64,c2hvd24=") == 1
    assert not re.search("An insult|For the leader only|<script", html)
    assert not re.search(r'(src=|href=|url\()"(?!data:|#)', html)


def test_the_file_is_streamed_in_the_readers_language(weerwolven):
    url = hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf")).url("archive:html_export")

    async def pieces():
        response = await AsyncClient().get(url, headers={"Accept-Language": "pl"})
        return [piece async for piece in response.streaming_content]

    first, *rest = async_to_sync(pieces)()
    assert b'<html lang="pl">' in first
    assert rest[-1].endswith(b"</html>\n")
