"""Posts are filled into a template that is rendered once for each kind of post."""

from forum import actions
from forum.pages import fragments


def test_more_posts_and_more_readers_keep_no_more_in_memory(topic, anna, bram, see, chatter):
    chatter(topic, 2)
    see(anna, topic.get_absolute_url())
    renderings = fragments._with_blanks.cache_info().misses
    chatter(topic, 20)
    assert len(see(bram, topic.get_absolute_url()).select(".post")) == 22
    assert fragments._with_blanks.cache_info().misses == renderings


def test_a_post_that_looks_like_a_template_stays_as_typed(topic, anna, see):
    text = "{{ author }} {body} {% now 'Y' %} %s"
    actions.reply(anna, topic, text)
    assert see(anna, topic.get_absolute_url()).select_one(".post .bb").text == text
