import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from forum import actions as forum
from forum.actions.starting import start_conversation
from forum.models import Reading
from moderation.cards import give_red_card
from tests.factories import BoardFactory
from tests.play import Play, member
from werewolf.games.models import Player


def test_the_file_has_what_a_person_gave_and_no_password(anna, download):
    topic = forum.create_thread("topic", "Hello", BoardFactory())
    forum.reply(anna, topic, "Good [b]evening[/b], Zoë")
    Reading.objects.filter(account=anna).update(draft="Half a thought")
    file = download(anna)
    data = file.json()
    assert (data["account"]["name"], data["account"]["email"]) == ("Anna", "anna@example.org")
    assert [(post["thread"], post["text"]) for post in data["posts"]] == [("Hello", "Good [b]evening[/b], Zoë")]
    assert data["threads_read"][0]["draft"] == "Half a thought"
    assert anna.password not in file.text
    assert "no-store" in file["Cache-Control"]


def test_a_visitor_has_no_file(download):
    assert download(None).status_code == 302


def test_it_has_the_messages_that_he_may_read_and_not_a_hidden_one(anna, bram, download):
    talk = start_conversation(bram, [forum.own_persona(anna)], "Psst", "Shall we play?")
    forum.hide_post(forum.reply(bram, talk, "An insult"))
    file = download(anna)
    assert [message["text"] for message in file.json()["messages_received"]] == ["Shall we play?"]
    assert bram.email not in file.text


def test_a_room_that_he_has_lost_gives_his_own_words_and_no_news(anna, bram, download):
    den = forum.create_thread("room", "The den", members=map(forum.own_persona, (anna, bram)))
    forum.reply(anna, den, "Let us eat Cleo")
    forum.set_members(den, [forum.own_persona(bram)])
    forum.reply(bram, den, "Daan is next")
    file = download(anna)
    assert [post["text"] for post in file.json()["posts"]] == ["Let us eat Cleo"]
    assert "Daan" not in file.text


def test_a_sealed_card_is_left_out(anna, download):
    give_red_card(anna, "Rude")
    give_red_card(anna, "Missed three nights", sealed_by="a running game")
    assert [card["reason"] for card in download(anna).json()["sanctions"]] == ["Rude"]


def test_a_player_gets_his_own_role_and_votes(anna, weerwolven, download):
    weerwolven(["Cleo", "Daan", "Eva", "Finn"], Anna="seer", Wolf="wolf").answer(Anna="Cleo", Daan="Eva")
    [played] = download(anna).json()["games_played"]
    assert (played["role"], [answer["targets"] for answer in played["answers"]]) == ("seer", ["Cleo"])


def test_a_replaced_player_learns_no_more_of_his_seat(anna, weerwolven, download):
    weerwolven(["Cleo", "Daan", "Eva", "Finn"], Anna="seer", Wolf="wolf").answer(Anna="Cleo")
    Player.objects.filter(persona__account=anna).update(stage=Player.Stage.REPLACED)
    assert download(anna).json()["games_played"] == [
        {"title": "Full moon", "name": "Anna", "seat": 0, "replaced": True}
    ]


@pytest.mark.secrecy
def test_twin_games_give_a_villager_and_a_dead_player_the_same_file(weerwolven, clock, download):
    start = timezone.now()
    readers = [member("Anna"), member("Hanna")]

    def files_after(wolf, seer, voters):
        clock.move_to(start)
        with transaction.atomic():
            villagers = dict.fromkeys(["Anna", "Cleo", "Daan", "Eva", "Finn", "Gijs", "Hanna"], "villager")
            game = weerwolven(**villagers | {wolf: "wolf", seer: "seer"})
            game.finish_phase(**dict.fromkeys(["Anna", *voters], "Hanna"))
            game.answer(**{wolf: "Anna", seer: wolf})
            files = [download(reader).text for reader in readers]
            transaction.set_rollback(True)
        return files

    first = files_after(wolf="Cleo", seer="Daan", voters=["Daan", "Eva", "Finn"])
    assert first == files_after(wolf="Finn", seer="Eva", voters=["Gijs"])
    assert '"Hanna"' in first[0]


def test_more_games_take_no_more_queries(clock, download):
    roles = {"Anna": "wolf", **dict.fromkeys(["Bram", "Cleo", "Daan", "Eva", "Finn"], "villager")}
    counts = []
    for games in (1, 2, 3):
        Play(clock, "weerwolven", roles)
        with CaptureQueriesContext(connection) as queries:
            played = download(member("Anna")).json()["games_played"]
        assert [game["role"] for game in played] == ["wolf"] * games
        counts.append(len(queries))
    assert counts[0] >= counts[1] == counts[2]


def test_downloads_have_a_rate(anna, download, settings):
    settings.FORUM_RATES = {"export": (1, 600)}
    assert download(anna).status_code == 200
    assert "a little fast" in download(anna).text
