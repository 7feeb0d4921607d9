from datetime import timedelta

import pytest
from django.utils import timezone

from forum.models import Post
from forum.policy import NotAllowed
from tests.factories import UserFactory
from werewolf.accounts.models import User
from werewolf.demo.fill import fill_demo
from werewolf.games.models import Game, LogEntry


def test_the_demo_has_games_of_every_kind_and_a_player_who_owes_two_votes(db, client):
    started = timezone.now()
    fill_demo("first")
    assert "Demo password: second" in fill_demo("second")
    assert sorted(Game.objects.values_list("ruleset", "status")) == [
        ("composed", "finished"),
        ("mafia", "running"),
        ("one-night", "finished"),
        ("weerwolven", "finished"),
        ("weerwolven", "running"),
        ("weerwolven", "signup"),
    ]
    assert all(game.deadline > timezone.now() for game in Game.objects.filter(status="running"))
    for times in (
        Post.objects.values_list("created_at", flat=True),
        LogEntry.objects.values_list("at", flat=True),
        User.objects.values_list("date_joined", flat=True),
    ):
        assert max(times) < started
        assert min(times) < started - timedelta(days=39)
    assert timezone.now() > started
    assert all(User.objects.get(username=name).check_password("second") for name in ("leader", "moderator"))
    home = client.post("/accounts/login/", {"login": "player", "password": "second"}, follow=True)
    assert home.text.count("Who should hang?") == 2


def test_a_site_with_real_data_gets_no_demo(db):
    UserFactory()
    with pytest.raises(NotAllowed, match="real data"):
        fill_demo("secret")
    assert User.objects.count() == 1
