from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from tests.site.desk.leader import Leader


@pytest.fixture
def waiting(game):
    """Gus is about to hang, and the result waits for its story."""
    Leader(game).posts("story_wait", minutes=60)
    game.finish_phase(Cas="Gus")
    assert game.game.clock == "awaiting_story"
    return game


def test_a_story_written_ahead_is_posted_with_its_blanks_filled(game):
    leader = Leader(game)
    leader.writes("Farewell, {victim} the {role}.", "hanged", 1)
    assert "written" in leader.reads()
    game.finish_phase(Cas="Gus")
    assert game.latest_post.source == "Farewell, Gus the villager."


def test_the_most_specific_story_is_told(game):
    leader = Leader(game)
    leader.writes("Every time.", "hanged")
    leader.writes("This round.", "", 1)
    leader.writes("Next night.", "quiet_night", 2)
    told = []
    for votes in ({"Cas": "Gus"}, {}, {"Cas": "Fay"}):
        game.finish_phase(**votes)
        told.append(game.latest_post.source)
    assert told == ["This round.", "Next night.", "Every time."]


def test_the_preview_has_real_names_points_out_typos_and_saves_nothing(game):
    game.answer(Cas="Gus")
    page = Leader(game).writes("Poor {slachtoffer}, a {rolle}. {vicitm}", "hanged", 1, preview_story="")
    assert "Poor Gus, a villager." in page
    assert "posted as they are: {vicitm}" in page
    assert not game.game.stories.exists()


@pytest.mark.parametrize("ruleset", ["weerwolven", "mafia", "one_night"])
def test_every_story_on_offer_can_be_opened(request, ruleset):
    villain = {"mafia": "mafioso"}.get(ruleset, "wolf")
    leader = Leader(request.getfixturevalue(ruleset)(["B", "C", "D", "E", "F", "G"], Anna=villain, start=False))
    slot_groups = leader.client.get(leader.url("stories")).context["slot_groups"]
    assert len(slot_groups) == 5
    for slot in (slot for slot_group in slot_groups for slot in slot_group.slots):
        assert leader.client.get(slot.url).status_code == 200


def test_a_picture_in_a_story_can_be_seen_once_the_story_is_posted_and_not_before(game):
    leader, file = Leader(game), BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    upload = {"picture": SimpleUploadedFile("gallows.png", file.getvalue())}
    code = leader.client.post(reverse("forum:upload"), upload, headers={"Accept": "application/json"}).json()["text"]
    address = code.removeprefix("[img]").removesuffix("[/img]")
    leader.writes(f"Behold. {code}", "hanged", 1)
    assert game.client("Cas").get(address).status_code == 404
    game.finish_phase(Cas="Gus")
    assert game.client("Cas").get(address).status_code == 200


def test_a_story_can_be_rewritten_and_thrown_away(game):
    leader = Leader(game)
    leader.writes("First.", "hanged", 1)
    leader.writes("Second.", "hanged", 1)
    assert game.game.stories.get().text == "Second."
    leader.writes("Second.", "hanged", 1, discard="")
    assert not game.game.stories.exists()


def test_a_story_that_comes_too_late_is_refused_and_not_lost(game):
    game.finish_phase(Cas="Gus")
    page = Leader(game).writes("My best work.", "hanged", 1)
    assert "has passed" in page
    assert "My best work." in page


def test_only_a_game_with_a_hunter_asks_for_the_story_of_his_shot(game, weerwolven):
    assert "The hunter shoots" in Leader(game).reads("stories")
    without = weerwolven(["B", "C", "D", "E", "F"], Anna="wolf")
    assert "The hunter shoots" not in Leader(without).reads("stories")


def test_a_story_for_a_result_that_is_out_is_refused_while_the_hunter_aims(game):
    game.finish_phase(Cas="Eva")
    leader = Leader(game)
    assert "has passed" in leader.writes("The rope.", "hanged", 1)
    assert "is saved" in leader.writes("Bang, {victim}.", "shot", 1)


@pytest.mark.parametrize(("text", "complaint"), [(" ", "Write something"), ("x" * 50_001, "50")])
def test_an_empty_or_endless_story_is_refused(game, text, complaint):
    assert complaint in Leader(game).writes(text, "hanged", 1)
    assert not game.game.stories.exists()


def test_a_waiting_result_is_shown_and_goes_out_with_its_story(waiting):
    leader = Leader(waiting)
    assert "The result is waiting for your story" in leader.reads()
    assert "is saved" in leader.writes("Not this one.", "nobody_hanged", 1)
    assert waiting.deaths == []
    assert "The result is out" in leader.writes("So long, {victim}.", "hanged", 1)
    assert waiting.latest_post.source == "So long, Gus."
    assert waiting.game.clock == "ticking"


def test_the_stock_story_can_be_sent_at_once_but_only_once(waiting):
    leader, step = Leader(waiting), waiting.context.view().step.serial
    leader.posts("publish", step=step)
    assert waiting.deaths == [("Gus", "hanged")]
    waiting.finish_phase()
    assert "no longer waiting" in leader.posts("publish", step=step)
    assert waiting.game.clock == "awaiting_story"


def test_a_waiting_time_that_is_not_on_offer_is_refused(game):
    assert "Choose one of" in Leader(game).posts("story_wait", minutes=-5)
    assert game.game.story_wait_minutes == 0
