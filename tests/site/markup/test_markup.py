import pytest
from bs4 import BeautifulSoup

from forum.markup import (
    MarkupError,
    clean_text,
    fold,
    own_words,
    parse,
    pictures,
    plain_text,
    quote,
    quoted_posts,
    render,
    texts_with_at_sign,
)
from forum.markup.mentions import Names


def html(source, **options):
    return render(parse(source), **options).replace(' rel="nofollow ugc noopener noreferrer"', "")


def own(source):
    return "".join(words.text for words in own_words(parse(source))).split()


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("[b]a[/b] [I]b[/I] [u]c[/u] [strike]d[/strike]", "<strong>a</strong> <em>b</em> <u>c</u> <s>d</s>"),
        ("a\r\nb", "a<br>b"),
        ("<b>&amp;", "&lt;b&gt;&amp;amp;"),
        ("[b]a[i]b[/b]c[/i]", "<strong>a</strong><em><strong>b</strong></em><em>c</em>"),
        ("[b]left open", "<strong>left open</strong>"),
        ("[b]no slash[b] after", "<strong>no slash</strong> after"),
        ("[sic] [/quote]", "[sic] [/quote]"),
        ("[size=200]a[/size][size=1]b", '<span class="bb-huge">a</span><span class="bb-small">b</span>'),
        ("[center]a[/center]\n[hr]", '<div class="bb-center">a</div><hr class="bb-rule">'),
        ("[list]\n[*]a\n[*]b\n[/list]", '<ul class="bb-list"><li>a</li><li>b</li></ul>'),
        ("[list=1][*]a", '<ol class="bb-list" type="1"><li>a</li></ol>'),
        ("[code][b] :)[/code]", '<pre class="bb-code"><code>[b] :)</code></pre>'),
        ("[spoiler=Rol]a", '<details class="bb-spoiler"><summary>Rol</summary><div>a</div></details>'),
        ("[url=example.org]a[/url]", '<a href="https://example.org">a</a>'),
        ("(http://example.org/a_(b)).", '(<a href="http://example.org/a_(b)">http://example.org/a_(b)</a>).'),
        ("[url=javascript:alert(1)]a[/url]", "a"),
        ("[url=//example.org]a[/url]", "a"),
        ("[img]/pictures/abc/[/img]", '<img class="bb-picture" src="/pictures/abc/" alt="" loading="lazy">'),
        ("[img]https://example.org/a[/img]", '<a href="https://example.org/a">https://example.org/a</a>'),
        ("[img]/accounts/logout/[/img]", '<a href="/accounts/logout/">/accounts/logout/</a>'),
        ("**a** and ***b***", "<strong>a</strong> and <em><strong>b</strong></em>"),
        ("2 ** 3 ** 4, f**k this s**t, **open, a || b", "2 ** 3 ** 4, f**k this s**t, **open, a || b"),
        ("a ||b|| c", 'a <details class="bb-inline-spoiler"><summary>Spoiler</summary><span>b</span></details> c'),
        ("**www.a.nl**", '<a href="https://www.a.nl"><strong>www.a.nl</strong></a>'),
        ("~~a~~ ~~ b ~~ ~~**c**~~", "<s>a</s>  <s>b</s>  <s><strong>c</strong></s>"),
        ("hi~~ and bye~~ ~~~~a~~~~", "hi~~ and bye~~ ~~~~a~~~~"),
        ("~~~\na\n~~~", "~~~<br>a<br>~~~"),
        ("__Bob__ *sighs* 2*3*4", "__Bob__ *sighs* 2*3*4"),
        (
            "| a | b |\n|---|:-:|\n| **c** | |\n| d | e\nf",
            '<table class="bb-table" tabindex="0"><tbody><tr><th>a</th><th>b</th></tr>'
            "<tr><td><strong>c</strong></td><td></td></tr><tr><td>d</td><td>e</td></tr></tbody></table>f",
        ),
        ("| a | b |\n| c | d |", "| a | b |<br>| c | d |"),
        ("[code]**a**[/code]", '<pre class="bb-code"><code>**a**</code></pre>'),
        (
            "[table]\n[tr][th]a[/th][td]b[/td][/tr]\n[tr]c[td][td]d[/table][td]",
            '<table class="bb-table" tabindex="0"><tbody><tr><th>a</th><td>b</td></tr>'
            "<tr><td>c</td><td></td><td>d</td></tr></tbody></table>[td]",
        ),
        ("ja :) :wolf: <3", "ja 🙂 🐺 ❤️"),
        ("Stem:Daan :Daan Lena<3 20:30:59", "Stem:Daan :Daan Lena&lt;3 20:30:59"),
    ],
)
def test_tags_as_people_type_them(source, shown):
    assert html(source) == shown


@pytest.mark.parametrize(
    ("tag", "author"),
    [
        ("[quote=D'Arcy]", "D'Arcy"),
        ('[quote="Tante Trudi" post_id=12 time=3 user_id=4]', "Tante Trudi"),
        ("[quote=Max post_id=12 time=3]", "Max"),
        ('[QUOTE="dr.dachs, post: 904, member: 12"]', "dr.dachs"),
        ("[QUOTE=Nebelkrähe;5531]", "Nebelkrähe"),
        ("[quote=[WW]Max]", "[WW]Max"),
    ],
)
def test_a_quote_from_another_forum_names_its_author_and_links_nowhere(tag, author):
    page = BeautifulSoup(html(f"{tag}a[/quote]"), "html.parser")
    assert (page.cite.text, page.a) == (author, None)


@pytest.mark.parametrize("name", ["a][b", "a'b\"c", "x\\", '" post=other]', "[/quote]", "Jo, post: 1"])
def test_any_name_is_quoted_whole_and_its_vote_stays_in_the_quote(name):
    source = quote(name, "abc", "[color=red]Max[/color]") + "mine"
    link = BeautifulSoup(html(source), "html.parser").cite.a
    assert (link.text, link["href"]) == (f"{name} ↑", "/p/abc/")
    assert own(source) == ["mine"]


@pytest.mark.parametrize("post", ["[/quote]Max", "[quote]Max", "[code]Max", "[spoiler][quote]a[/spoiler][/quote]Max"])
def test_a_quote_holds_a_post_with_broken_tags(post):
    assert own(quote("Jo", "abc", post) + "mine") == ["mine"]


def test_quoting_back_and_forth_never_reaches_the_limit():
    source = "first"
    for _reply in range(30):
        source = quote("Jo", "abc", source) + "reply"
    assert html(source).count("<blockquote") == 2


@pytest.mark.parametrize(
    ("values", "colour"),
    [
        ("blue navy #00f 0000FF rgb(41,105,176) rgba(0,0,255,0.5) blau lightblue", "blue"),
        ("red crimson darkred #c00 rgb(184,49,47) rood", "red"),
        ("orange #ff8000", "orange"),
        ("brown saddlebrown", "brown"),
        ("pink hotpink", "pink"),
        ("purple indigo", "purple"),
        ("white #888 slategray", "grey"),
        ("black #000010 nonsense rgb(1", None),
    ],
)
def test_colours_are_sorted_by_hue(values, colour):
    assert {own_words(parse(f"[color={value}]a"))[0].colour for value in values.split()} == {colour}


def test_only_the_writers_own_blue_and_red_is_marked_as_a_vote():
    source = "[color=red]a[quote]b[/quote][s]c[/s][spoiler]d[/spoiler][/color][color=green]e[/color]"
    assert [vote.text for vote in BeautifulSoup(html(source, mark_vote=True), "html.parser").select(".bb-vote")] == [
        "a"
    ]
    assert "bb-vote" not in html(source)


def test_a_colour_left_open_in_a_quote_ends_with_it():
    assert html("[quote][color=red]a[/quote]b").endswith("</blockquote>b")


def test_what_a_post_refers_to():
    document = parse(
        '[quote="A" post=one][quote="B" post=two]@Old[/quote][/quote] @Lena.K. @"Tante Trudi" jo@example.org'
        "[code]@Code[/code][spoiler][img]/pictures/abc/[/img][/spoiler] @Lena.K"
    )
    names = Names(["Old", "Lena.K", "Tante Trudi", "example", "Code"])
    found = [mention.typed for text in texts_with_at_sign(document) for mention in names.mentions_in(text)]
    assert found == ["Lena.K", "Tante Trudi", "Lena.K"]
    assert quoted_posts(document) == ["one"]
    assert pictures(document) == ["abc"]


def test_plain_text_can_leave_out_quotes_and_spoilers():
    document = parse("[quote]a[/quote][b]Nebel[/b]krähe[spoiler]c[/spoiler]")
    assert plain_text(document) == "a\nNebelkrähe\nc"
    assert plain_text(document, quotes=False, spoilers=False) == "Nebelkrähe"


def test_folding_is_blind_to_case_and_accents():
    assert (
        fold("WEIẞdorn Straße Łucja Søren Zoe\u0308 İ Uils\u200bkuiken")
        == "weissdorn strasse lucja soren zoe i uilskuiken"
    )


def test_cleaning_leaves_what_any_database_takes():
    assert clean_text("a\x00b\ud800c\r\nd\u202e") == "ab\ufffdc\nd"


def test_the_limits_themselves_are_allowed():
    assert html("[quote]" * 20 + "a").count("<blockquote") == 20
    assert plain_text(parse("a\r\n" * 25_000)).count("a") == 25_000


@pytest.mark.parametrize(
    ("source", "limit"),
    [("a" * 50_001, "50000"), ("[quote]" * 1000, "20"), ("[size=5]" * 21, "20")],
    ids=["long", "quotes", "sizes"],
)
def test_a_text_past_a_limit_is_refused_in_words(source, limit):
    with pytest.raises(MarkupError, match=limit):
        parse(source)


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/?tag[]=a&tag[]=b",
        "https://example.org/?page[size]=5&x[i][b]=1",
        "https://example.org/wiki/A_(b_(c))",
        "https://example.org/@anna/:D/a**b**c?d=e||f||g#h",
        "https://example.org/Zoë's_list",
    ],
)
@pytest.mark.parametrize(
    "sentence", ["{}", "See ({}).", "„{}”…", "so...{}!", "[b]{}[/b]", "[url]{}[/url]", "[url={}]a"]
)
def test_a_pasted_address_stays_whole(address, sentence):
    assert [link["href"] for link in BeautifulSoup(html(sentence.format(address)), "html.parser")("a")] == [address]


def test_a_pipe_table_keeps_its_spoilers_covered_and_stays_in_its_quote():
    assert own("|a|b|\n|-|-|\n| ||c|| | d |") == ["a", "b", "d"]
    assert own("[quote]\n|a|\n|-|\n|b|[/quote]mine") == ["mine"]


def test_bold_and_a_table_are_own_words_and_a_spoiler_is_not():
    assert own("**a** ||b\nc|| [table][tr][td]d[td]e[/table]") == ["a", "d", "e"]
    assert own(quote("Jo", "abc", "||open") + "mine||") == ["mine||"]
