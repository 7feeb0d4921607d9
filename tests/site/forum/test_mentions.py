import pytest
from bs4 import BeautifulSoup

from forum import actions
from forum.actions.editing import edit
from forum.models import Notification, Persona
from tests.factories import UserFactory

NAMES = ["Dr", "Dr. Who", "'t Molentje", "Tom", "Tom&Jerry", "Bob", "Zoë", "*Star*"]
SAID = {
    "@Dr. Who, look": ["Dr. Who"],
    "Ask @dr. Then vote.": ["Dr"],
    "@’t Molentje?": ["'t Molentje"],
    "(@Tom&Jerry)": ["Tom&Jerry"],
    "@Tom&@Bob/@zoe": ["Bob", "Tom", "Zoë"],
    "@Bob-san": ["Bob"],
    "@Bob's vote and @Toms Stimme": ["Bob", "Tom"],
    "**@Bob** and @*Star*!": ["*Star*", "Bob"],
    '@"Tom" & co': ["Tom"],
    "@Bobby @Tom-Erik @Tom.K @Bob_2 @Nobody @ Bob mail@Bob.nl example.org/@Bob": [],
}


def styled(post):
    return [each.text for each in BeautifulSoup(post.html, "html.parser").select(".bb-mention")]


def told(post):
    return sorted(Notification.objects.filter(url=post.get_absolute_url()).values_list("account__username", flat=True))


def test_a_mention_is_styled_exactly_where_it_reaches_someone(topic, anna):
    for name in NAMES:
        UserFactory(username=name)
    for text, meant in SAID.items():
        post = actions.reply(anna, topic, text)
        assert (told(post), len(styled(post))) == (meant, len(meant)), text


def test_someone_who_cannot_read_the_room_is_not_styled(den, anna, cleo):
    assert styled(actions.reply(anna, den, "@Bram, we eat @Cleo")) == ["@Bram"]


def test_an_edit_tells_whom_it_adds_and_tells_nobody_twice(topic, anna, bram, cleo):
    post = actions.reply(anna, topic, "@Bram")
    for text in ("@Bram and @Cleo", "Nobody", "@Cleo and @Anna"):
        edit(anna, post, text)
    assert told(post) == ["Bram", "Cleo"]


@pytest.mark.parametrize("blocks", [False, True])
def test_the_preview_styles_what_the_post_will(topic, anna, bram, client_of, blocks):
    Persona.objects.create(name="Fox", kind="alias", account=bram)
    if blocks:
        bram.blocks.create(blocked=anna)
    page = client_of(anna).post("/compose/preview/", {"text": "@Bram @Fox", "reply_to": topic.pk}).text
    assert [each.text for each in BeautifulSoup(page, "html.parser").select(".bb-mention")] == ["@Bram"]
