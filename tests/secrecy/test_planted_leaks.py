"""The comparison can fail: each of these leaks is planted in the site, and must be found."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import Http404
from django.utils.safestring import mark_safe

from forum import access
from forum.policy import Policy, ThreadPage, policies
from game_core import LEADER
from tests.secrecy import games
from tests.secrecy.comparing import Comparison
from tests.secrecy.questions import get
from tests.secrecy.twin import VILLAGER
from werewolf.games.context import GameContext
from werewolf.games.models import Game

pytestmark = pytest.mark.secrecy

ANNA = 1  # Her seat. She has another role in each twin, and another account.


def by_role(context):
    return sorted(context.seated, key=lambda player: context.view(LEADER).roles[player.seat])


LEAKS = {
    "role": lambda context: context.view(LEADER).roles[ANNA],
    "counter": lambda context: len(context.log.records),
    "ordering": lambda context: [player.persona.name for player in by_role(context)],
    "link": lambda context: by_role(context)[-1].persona_id,  # A random id, but one that the page has given a name.
    "timing": lambda context: context.game.log.last().at,
    "seed": lambda context: context.log.state.seed,
    "alias": lambda context: context.accounts[ANNA].language,
    "mail": lambda context: send_mail("News", context.view(LEADER).roles[ANNA], None, ["vera@example.org"]),
}


class Leaky(Policy):
    def extend_page(self, request, thread, posts):
        context = GameContext(Game.objects.get(is_practice=False))
        leak = LEAKS.get(request.GET["leak"])
        return ThreadPage(panel=[mark_safe(f"<!-- {leak(context)} -->")] if leak else [])


@pytest.fixture
def leaky_site(settings, monkeypatch):
    guard = access.require_reader

    def forbids_openly(user, thread):
        try:
            guard(user, thread)
        except Http404:
            raise PermissionDenied from None

    monkeypatch.setattr(access, "require_reader", forbids_openly)
    settings.FORUM_POLICIES = [*settings.FORUM_POLICIES, f"{__name__}.Leaky"]
    policies.cache_clear()
    yield
    policies.cache_clear()


def test_each_planted_leak_is_found_and_nothing_else(db, clock, leaky_site):
    questions = {"forum:thread": [get(f"leak={name}") for name in ("none", *LEAKS)], "forum:history": [get()]}
    leaks = Comparison(clock, games.anonymous, moments=1, viewers=[VILLAGER], questions=questions).leaks
    headings = [leak.splitlines()[0] for leak in leaks]
    for name in LEAKS:
        assert f"Vera, the first night: GET forum:thread leak={name} differs" in headings
    assert "Vera, the first night: GET forum:history plotting is unlike a missing one" in headings
    assert not [heading for heading in headings if "leak=none" in heading]
