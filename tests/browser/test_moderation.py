"""A cheat is reported from a wolves' room, judged, and appeals, all on phones."""

import pytest

from tests.site.moderation import fake_games
from tests.site.moderation.members import Person, address, start_game


@pytest.fixture(autouse=True)
def _fake_games(settings):
    settings.MODERATION_SECRETS = f"{fake_games.__name__}.FakeSecrets"
    yield
    fake_games.RUNNING.clear()


def test_a_sealed_report_becomes_a_red_card_that_is_appealed(new_page, log_in, check_page):
    anna, bram = Person("Anna"), Person("Bram")
    game = start_game(anna, bram, wolves=[anna, bram])
    post = bram.posts(game.threads[1], "I told the seer who we are.")
    people = anna, bram, Person("Maud", is_moderator=True), Person("Root", is_superuser=True)
    reporter, cheat, moderator, administrator = (log_in(new_page(), person.user) for person in people)

    reporter.goto(address("report_post", post))
    reporter.get_by_label("What is wrong with it?").fill("He gave us away.")
    check_page(reporter)
    reporter.get_by_role("button", name="Send the report").click()

    moderator.goto(address("dashboard"))
    moderator.get_by_role("link", name="Full Moon").click()
    moderator.get_by_label("I understand that I can never join this game").check()
    moderator.get_by_role("button", name="Open the game's secrets").click()
    moderator.get_by_label("Warning").check()
    assert not moderator.get_by_label("Games to sit out").is_visible()
    moderator.get_by_label("Red card").check()
    moderator.get_by_label("Games to sit out").fill("2")
    moderator.get_by_label("Reason", exact=True).fill("You named your pack.")
    check_page(moderator)
    moderator.get_by_role("button", name="Uphold the report").click()
    moderator.get_by_text("sealed until the game ends").wait_for()
    game.end()

    cheat.goto(address("record"))
    assert cheat.get_by_text("2 more games to sit out").is_visible()
    cheat.get_by_role("link", name="Make an appeal").click()
    cheat.get_by_label("Why should it be lifted?").fill("It was a bluff.")
    cheat.get_by_role("button", name="Send the appeal").click()
    cheat.get_by_text("The moderators have your appeal.").wait_for()

    administrator.goto(address("dashboard"))
    administrator.get_by_role("link", name="Red card · Bram").click()
    administrator.get_by_label("Your answer").fill("Bluffing is allowed.")
    check_page(administrator)
    administrator.get_by_role("button", name="Grant and lift").click()
    administrator.get_by_text("Nothing is waiting").wait_for()

    cheat.reload()
    assert cheat.get_by_text("Appeal granted").is_visible()
    check_page(cheat)
