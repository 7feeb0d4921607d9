import pytest
from django.db import connection

from forum import actions
from forum.models import Post
from forum.search import budget, query
from tests.factories import UserFactory


@pytest.fixture(autouse=True, params=["by reading", "by index"])
def way(request, monkeypatch):
    if request.param == "by index":
        monkeypatch.setattr(query, "READ_FIRST", (1,))
        monkeypatch.setattr(query, "LOOKED_UP_FIRST", 2)


@pytest.fixture
def find(see):
    def found(words, user=None, **query):
        return [hit.text for hit in see(user, "/search/", q=words, **query).select(".excerpt")]

    return found


@pytest.mark.parametrize(
    "words", ["ŻÓŁW", "zolw", "weissdorn", "Weiß", "één zolw", "EEN", '"een zolw"', "„Żółw in”", "20:30", "d'arcy"]
)
def test_case_accents_and_endings_make_no_difference(topic, anna, find, words):
    actions.reply(anna, topic, "Something else")
    actions.reply(anna, topic, "Één [b]żółw[/b] in Weißdorn at 20:30, says D’Arcy")
    assert find(words) == ["Één żółw in Weißdorn at 20:30, says D’Arcy"]


@pytest.mark.parametrize(
    "words", ["wolf sheep", '"wolf big"', "wolf OR sheep", "NEAR(a b)", "*", '"', "a:* | !b", "'; --", "\x00", "%_"]
)
def test_all_words_must_match_and_no_sign_is_a_command(topic, anna, find, words):
    actions.reply(anna, topic, "Big wolf")
    assert find(words) == []


def test_by_thread_author_and_phase_newest_first(topic, den, anna, bram, find):
    for day in (1, 2):
        actions.open_section(topic, f"Day {day}", night=False)
        actions.reply(anna, topic, f"wolf A{day}")
        actions.reply(bram, topic, f"wolf B{day}")
    actions.reply(anna, den, "wolf den")
    assert find("wolf") == ["wolf B2", "wolf A2", "wolf B1", "wolf A1"]
    assert find("wolf", bram, author="anna") == ["wolf den", "wolf A2", "wolf A1"]
    assert find("wolf", bram, thread=topic.pk, section=1) == ["wolf B1", "wolf A1"]
    assert find("", thread=topic.pk, section=2, author="Anna") == ["wolf A2"]


def test_quoted_words_are_not_the_quoters_and_a_spoiler_stays_shut(topic, anna, find):
    actions.reply(anna, topic, "[quote=Bram]zebra[/quote] Look: [spoiler]giraffe[/spoiler]")
    assert (find("zebra"), find("giraffe")) == ([], ["Look:"])


def test_the_index_follows_a_change_of_text(topic, narrator, find):
    post = actions.publish(topic, narrator, "zebra")
    actions.rewrite(post, "giraffe")
    assert (find("zebra"), find("giraffe")) == ([], ["giraffe"])


def test_a_match_deep_in_a_long_post_is_shown_and_marked(topic, anna, see):
    actions.reply(anna, topic, "filler " * 500 + "<Zèbra> " + "filler " * 500)
    excerpt = see(None, "/search/", q="zebra").select_one(".excerpt")
    assert excerpt.mark.text == "Zèbra"
    assert len(excerpt.text) < 300


def test_results_are_paged_with_the_query_kept(topic, chatter, see):
    chatter(topic, 27)
    older = see(None, "/search/", q="post").find("a", rel="next")["href"]
    assert [hit.text for hit in see(None, f"/search/{older}").select(".excerpt")] == ["Post 2", "Post 1"]


def test_a_common_word_still_has_to_match_beside_a_rare_one(topic, anna, find):
    for text in ("zebra alone", "zebra and wolf", "wolf"):
        actions.reply(anna, topic, text)
    assert find("wolf zebra") == find("wolf zebra", author="Anna") == ["zebra and wolf"]


def test_a_page_far_beyond_the_last_is_refused_without_searching(topic, see, django_assert_max_num_queries):
    with django_assert_max_num_queries(1):
        assert "newest 1000 results" in see(None, "/search/", q="wolf", page=9999).text


def test_a_search_past_its_time_is_stopped_in_words_and_the_next_one_works(topic, anna, see, find, monkeypatch):
    def endless(*search, **options):
        with connection.cursor() as cursor:
            cursor.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n")

    actions.reply(anna, topic, "wolf")
    with monkeypatch.context() as patch:
        patch.setattr(budget, "SECONDS", 0.02)
        patch.setattr("forum.views.search.newest_matches", endless)
        assert "took too long" in see(None, "/search/", q="wolf").text
    assert find("wolf") == ["wolf"]


@pytest.mark.parametrize("typed", ["łucja  WEISS", "Lucja Weiß"])
@pytest.mark.parametrize("name", ["Łucja Weiß", "Lucja Weiss"])
def test_an_author_is_found_whatever_the_accents(topic, find, name, typed):
    actions.reply(UserFactory(username=name), topic, "wolf")
    assert find("", author=typed) == ["wolf"]


def test_an_unknown_author_gets_a_hint(topic, anna, bram, see):
    actions.reply(bram, topic, "Hello")
    assert "Did you mean Bram?" in see(anna, "/search/", author="Braam").text
    assert "No posts by “Nobody”" in see(None, "/search/", q="hello", author="Nobody").select_one("[role=alert]").text
    assert see(anna, "/search/", author="@bram").select(".excerpt")


def test_an_excerpt_gives_the_sites_times_in_the_readers_zone_and_a_members_as_typed(topic, anna, narrator, find):
    reader, text = UserFactory(time_zone="Europe/London"), "Until 2027-03-01 20:30 (UTC+01:00)"
    actions.publish(topic, narrator, text, style=Post.Style.NOTICE, facts=[text])
    actions.reply(anna, topic, text)
    local = "Until Monday 1 March, 19:30 (GMT)"
    assert find("until", reader) == [text, f"{local} {local}"]
