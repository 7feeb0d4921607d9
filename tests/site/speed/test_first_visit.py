import asyncio
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from benchmarks import chatter
from benchmarks.first_visit import weigh
from forum import actions as forum


def test_a_first_visit_to_a_full_page_transfers_under_150_kb(mafia):
    play = mafia(chatter.NAMES[1:], Anke="mafioso", options={"start": "day"})
    for text, player in zip(chatter.texts(chatter.BBCODE), [*play.context.seated] * 2, strict=False):
        forum.publish(play.game.thread, player.persona, text)
    page = play.page("Bodo").encode()

    async def fetch(path):
        return page if path == "/" else Path(finders.find(path.removeprefix(static("")))).read_bytes()

    sizes = asyncio.run(weigh("/", fetch))
    assert {Path(path).suffix for path in sizes} >= {".css", ".js", ".svg", ".woff2"}
    assert static("forum/live.js") in sizes  # Which only another script names.
    assert sum(sizes.values()) < 150_000
