"""Stock stories of deaths that show no role."""

import pytest

from tests.site.composed.test_day import game_with, vote
from werewolf.rulebook import RULEBOOKS
from werewolf.rulebook.stories import stock_story, without_role


@pytest.mark.parametrize(("reveal", "is_told"), [("card", True), ("faction", False), ("nothing", False)])
def test_the_story_tells_a_role_only_if_it_was_shown(db, clock, reveal, is_told):
    play = game_with(clock, {"reveal": reveal})
    vote(play, "Cas", "Ann", "Bert", "Dirk")
    story = play.latest_post.source
    assert ("Cas" in story, "role" in story, "unknown" in story) == (True, is_told, False)


@pytest.mark.parametrize("language", ["en", "nl", "de", "pl"])
@pytest.mark.parametrize("key", ["killed", "hanged", "shot"])
def test_each_story_of_a_death_can_do_without_the_role(language, key):
    for variant in range(3):
        story = without_role(stock_story(RULEBOOKS["composed"], key, language, variant))
        assert ("{victim}" in story, "{role}" in story, story[-1]) == (True, False, ".")
