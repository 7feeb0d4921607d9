import asyncio
from pathlib import Path

from django.templatetags.static import static

from benchmarks import sample_posts
from benchmarks.first_visit import weigh
from forum import actions as forum
from forum.pages import fragments
from werewolf.operations import static_files


def test_a_first_visit_to_a_full_page_transfers_under_150_kb(mafia, settings):
    static_files.collect()
    fragments._rendered.cache_clear()  # Earlier tests rendered them with the names of uncollected files.
    play = mafia(sample_posts.NAMES[1:], Anke="mafioso", options={"start": "day"})
    for text, player in zip(sample_posts.texts(sample_posts.BBCODE), [*play.context.seated] * 2, strict=False):
        forum.publish(play.game.thread, player.persona, text)
    page = play.page("Bodo").encode()

    async def fetch(path):
        return page if path == "/" else (settings.STATIC_ROOT / path.removeprefix(settings.STATIC_URL)).read_bytes()

    sizes = asyncio.run(weigh("/", fetch))
    assert {Path(path).suffix for path in sizes} >= {".css", ".js", ".svg", ".woff2"}
    assert static("forum/live.js") in sizes  # Which only another script names.
    assert sum(sizes.values()) < 150_000
