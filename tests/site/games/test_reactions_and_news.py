import pytest
from bs4 import BeautifulSoup

from forum.actions.reactions import react
from forum.policy import NotAllowed
from tests.play import member

VILLAGERS = ["Bert", "Cas", "Dina", "Emma", "Finn"]
HANG_BERT = dict.fromkeys(["Sara", *VILLAGERS[1:]], "Bert") | {"Bert": "Finn"}


@pytest.fixture
def village(weerwolven):
    return lambda **fields: weerwolven(VILLAGERS, Anna="wolf", Sara="seer", **fields)


def may_react(play, name, post):
    """Whether it works. The page must offer it exactly then."""
    offered = "data-react" in play.page(name, post.thread)
    try:
        react(member(name), post, "👀")
    except NotAllowed:
        assert not offered
        return False
    assert offered
    return True


def test_reactions_are_off_unless_the_leader_allows_them(village):
    play = village()
    assert not may_react(play, "Bert", play.say("Cas", "Hello"))


def test_only_the_living_react_and_only_by_day(village):
    play = village(allows_reactions=True)
    post = play.say("Cas", "Hello")
    assert [may_react(play, name, post) for name in ("Bert", "Passer-by")] == [True, False]
    play.finish_phase(**HANG_BERT)
    assert not may_react(play, "Dina", post)
    play.finish_phase(Anna="Cas", Sara="Anna")
    assert [may_react(play, name, post) for name in ("Dina", "Bert", "Cas")] == [True, False, False]
    assert not may_react(play, "Cas", play.game.signup_thread.posts.earliest("number"))


def test_an_alias_reacts_as_itself(village):
    play = village(allows_reactions=True, is_anonymous=True, aliases=[f"Alias {letter}" for letter in "ABCDEFG"])
    post = play.say("Cas", "Hello")
    react(member("Bert"), post, "👍")
    page = play.client("Dina").get(f"/p/{post.pk}/reactions/").text
    assert play.player("Bert").persona.name in page
    assert "Bert" not in page


def test_a_notification_names_the_game_the_phase_and_the_kind_but_no_role(village, mailoutbox):
    play = village()
    play.finish_phase(**HANG_BERT)
    mailoutbox.clear()
    play.finish_phase(Anna="Cas", Sara="Anna")
    seer = member("Sara")
    mailed = sorted(mail.subject.removeprefix("[Werewolf] ") for mail in mailoutbox if mail.to == [seer.email])
    phase = play.context.words.phase(play.context.view().phase)
    assert phase.endswith(" 2")
    assert mailed == [f"Full moon · {phase} · A new story"]
    on_the_site = set(seer.notifications.values_list("subject", flat=True))
    assert {*mailed, "Full moon · Your role", f"Full moon · {phase} · A message for you"} <= on_the_site


def test_a_round_brings_every_role_the_same_mails(village, mailoutbox):
    play = village()
    mailoutbox.clear()
    play.finish_phase(**HANG_BERT)
    play.finish_phase(Anna="Cas", Sara="Anna")
    wolf, seer, villager = (
        [mail.subject for mail in mailoutbox if mail.to == [member(name).email]] for name in ("Anna", "Sara", "Dina")
    )
    assert wolf == seer == villager != []


def test_the_kept_banner_follows_the_clock(village):
    play = village()
    banners = []
    for _minute in range(2):
        banners.append(BeautifulSoup(play.page("Bert"), "html.parser").select_one("#thread-banner"))
        play.wait(seconds=61)
    first, second = banners
    assert first.select_one(".countdown").text != second.select_one(".countdown").text
    assert int(second.select_one("[data-now]")["data-now"]) - int(first.select_one("[data-now]")["data-now"]) == 61
