"""Whatever is typed: no exception, no markup that escapes, and a page that agrees with the vote counter."""

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from forum.markup import MarkupError, own_words, parse, plain_text, quote, render

TAGS = ["b", "s", "quote", "spoiler", "code", "list", "*", "center", "url", "img", "color", "hr", "table", "tr", "td"]
PIECES = [
    *(f"[{slash}{tag}]" for tag in TAGS for slash in ("", "/")),
    *[
        "[color=red]",
        "[color=blue]",
        "[color=green]",
        '[quote="',
        "[quote=",
        "[url=",
        "[spoiler=",
        "[img=",
        "[/quo",
        "te]",
    ],
    *[
        "[",
        "]",
        '"',
        "\\",
        "\n",
        " ",
        "Max",
        "\x00",
        "\ud800",
        "<script>",
        '" onclick="',
        "javascript:a",
        "http://a.b/",
    ],
    *["/pictures/a/", "**", "||", "||Max||", "~~", "|", "\n|a|\n|-|\n|Max"],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=19).map("".join)
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@seeded
@given(texts)
def test_nothing_escapes(source):
    document = parse(source)
    html = render(document, mark_vote=True)
    assert b"\x00" not in (html + plain_text(document)).encode()
    for element in BeautifulSoup(html, "html.parser").find_all():
        assert element.name != "script"
        assert set(element.attrs) <= {"class", "href", "rel", "src", "alt", "loading", "type", "tabindex"}
        assert element.get("href", "/").startswith(("/", "http://", "https://"))
        assert element.get("src", "/pictures/").startswith("/pictures/")


@seeded
@given(texts)
def test_the_blue_and_red_that_is_seen_is_what_is_counted(source):
    document = parse(source)
    page = BeautifulSoup(render(document, mark_vote=True), "html.parser")
    for aside in page.select("blockquote, details, s"):
        assert not aside.select(".bb-vote")
        aside.clear()
    for colour in ("blue", "red"):
        counted = sum(words.text.count("Max") for words in own_words(document) if words.colour == colour)
        assert sum(span.text.count("Max") for span in page.select(f".bb-{colour}")) == counted
        assert sum(span.text.count("Max") for span in page.select(f".bb-{colour}.bb-vote")) == counted


@seeded
@given(name=texts, post=texts)
def test_nothing_gets_out_of_a_quote_and_nothing_falls_in(name, post):
    try:
        document = parse(quote(name, "abc", post) + "mine")
    except MarkupError:
        return
    assert [(words.text.strip(), words.colour) for words in own_words(document)] == [("mine", None)]
