from functools import partial

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

import game_core
from forum.actions import own_persona
from forum.pages import paging
from tests.factories import BoardFactory
from tests.play import member
from tests.site.archive.endings import VILLAGERS, correct, hand_over, hang_the_wolf
from werewolf.archive import views
from werewolf.archive.summaries import keep_summaries
from werewolf.games import stored_log


def profile(client, name):
    return " ".join(strip_tags(client.get(own_persona(member(name)).get_absolute_url()).text).split())


def test_the_archive_lists_what_is_over_and_readable_newest_first(weerwolven, client_of, monkeypatch):
    hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf", title="Open air"))
    hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf", title="Club night", board=BoardFactory(members_only=True)))
    weerwolven(VILLAGERS, Anna="wolf", title="Still on")

    def titles(user, **query):
        return [game.title for game in client_of(user).get(reverse("archive:archive"), query).context["list_page"]]

    assert titles(None) == ["Open air"]
    assert titles(member("Bert")) == ["Club night", "Open air"]
    assert titles(None, ruleset="mafia") == []
    assert "Played1 Won1" in profile(client_of(None), "Bert")
    assert "Played2 Won2" in profile(client_of(member("Cas")), "Bert")
    monkeypatch.setattr(views, "list_page_of", partial(paging.list_page_of, size=1))
    assert titles(member("Bert"), page=2) == ["Open air"]


def test_a_running_or_cancelled_game_counts_for_nothing(weerwolven, client):
    play = weerwolven(VILLAGERS, Anna="wolf")
    assert "Played" not in profile(client, "Anna")
    correct(play, game_core.cancel)
    assert "Played" not in profile(client, "Anna")


def test_misses_stay_with_who_made_them_and_the_win_goes_to_the_replacement(weerwolven, client):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.finish_phase(Bert="Eva")
    hand_over(play, "Dina", "Nieuw")
    play.finish_phase(Anna="Finn")
    play.finish_phase(Nieuw="Anna")
    keep_summaries()
    assert "Played1 Won0 Reliability0% Rounds played on time: 0 of 1." in profile(client, "Dina")
    assert "Played1 Won1 Reliability100%" in profile(client, "Nieuw")
    assert "Reliability50%" in profile(client, "Bert")
    assert "replaced" in client.get(reverse("archive:member_games", args=[own_persona(member("Dina")).pk])).text

    context = play.context
    context.append(game_core.strike_miss(context.log, play.player("Bert").seat, 3))
    assert "Reliability100%" in profile(client, "Bert")
    keep_summaries()
    assert play.game.summary.log_head == play.game.log_head


def test_a_profile_reads_no_log_and_costs_the_same_for_more_games(weerwolven, client):
    costs = []
    for _game in range(2):
        hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf"))
        keep_summaries()
        stored_log._kept.clear()
        with CaptureQueriesContext(connection) as queries:
            assert "Reliability" in profile(client, "Bert")
        assert not any("logentry" in query["sql"] for query in queries)
        costs.append(len(queries))
    assert costs[1] <= costs[0]
