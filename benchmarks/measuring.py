"""Measures pages, replies, searches and simulations. What is compared takes turns, and each figure is a median."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median

from benchmarks import first_visit, sample_posts, seeding
from benchmarks.load import Page
from benchmarks.ours import Ours
from benchmarks.peer import Peer
from benchmarks.seeding import SEATS, Mafia
from game_core import RULESETS, Setup, simulate

SHORT, USUAL, LONG, WHOLE_SITE = 500, 5_000, 50_000, 500_000
Figures = dict[str, float]


async def in_turns(rounds: int, **measures: Callable[[], Awaitable[float]]) -> Figures:
    """Returns each measure's median. The first round only warms up, and every other one is in reverse order."""
    taken = defaultdict(list)
    for number in range(rounds + 1):
        for name in list(measures)[:: -1 if number % 2 else 1]:
            taken[name].append(await measures[name]())
    return {name: median(values[1:]) for name, values in taken.items()}


async def pages(ours: Ours, peer: Peer, games: dict[int, Mafia], topics: dict[int, str], rounds: int) -> Figures:
    our = {posts: ours.last_page(game, posts) for posts, game in games.items()}
    their = {posts: peer.last_page(topic, posts) for posts, topic in topics.items()}
    memory = defaultdict(list)

    async def under_load(side: Ours | Peer, page: Page) -> float:
        rate = await page.per_second(2)
        memory[side].append(memory_of(side))
        return rate

    for page in (*our.values(), *their.values()):
        await page.seconds(len(page.readers))  # A reader's first visit also writes down how far he has read.
    figures = await in_turns(
        rounds,
        pages_a_second=partial(under_load, ours, our[USUAL]),
        peer_pages_a_second=partial(under_load, peer, their[USUAL]),
        long_pages_a_second=partial(under_load, ours, our[LONG]),
        peer_long_pages_a_second=partial(under_load, peer, their[LONG]),
    )
    poll = Page(our[USUAL].readers, f"/t/{games[USUAL].thread_id}/news/?after={USUAL}&end=1", status=204)
    figures |= await in_turns(
        4 * rounds,
        short_page_ms=partial(_milliseconds, our[SHORT], 20),
        page_ms=partial(_milliseconds, our[USUAL], 20),
        long_page_ms=partial(_milliseconds, our[LONG], 20),
        idle_poll_ms=partial(_milliseconds, poll, 20),
    )

    async def fetch(path: str) -> bytes:
        return (await poll.readers[0].get(path)).body

    figures["first_visit_kb"] = sum((await first_visit.weigh(our[USUAL].path, fetch)).values()) / 1000
    return figures | {"memory_mib": median(memory[ours]), "peer_memory_mib": median(memory[peer])}


async def replies(ours: Ours, peer: Peer, topic: str, games: int) -> Figures:
    """Times replies in threads of 5,000 posts. A day has room for two counted votes from each seat."""
    our, their = [], []
    for _ in range(games):
        game = seeding.new_game()
        seeding.fill(game.thread_id, [player.persona for player in game.context.seated], USUAL)
        seeding.vacuum()
        for turn in range(2 * SEATS):
            our.append(await ours.reply(game, turn))
            their.append(await peer.reply(topic, len(their)))
    return {"reply_ms": 1000 * median(our), "peer_reply_ms": 1000 * median(their)}


async def searches(ours: Ours, game: Mafia, posts_on_site: int) -> Figures:
    """Times each kind of search. `game` is the one of 50,000 posts."""
    readers, common = ours.living(game), sample_posts.WORDS[0]
    author = game.context.seated[game.context.view().alive[0]].persona
    asked = {
        "search_common": (f"/search/?q={common}", f"<mark>{common}"),
        "search_rare": (f"/search/?q={sample_posts.RARE_WORD}", f"<mark>{sample_posts.RARE_WORD}"),
        "search_two_words": (f"/search/?q={common}+{sample_posts.WORDS[300]}", "<mark>"),
        "search_thread": (f"/search/?q={common}&thread={game.thread_id}", f"<mark>{common}"),
        "search_author": (f"/search/?author={author.name.replace(' ', '+')}", 'href="/p/'),
        "player_filter": (f"/t/{game.thread_id}/by/?author={author.pk}", f">{author.name}</a>"),
    }
    found = {name: Page(readers, path, [text]) for name, (path, text) in asked.items()}
    return await in_turns(
        3, **{f"{name}_ms_at_{posts_on_site}": partial(_milliseconds, page, 3) for name, page in found.items()}
    )


def memory_of(side: Ours | Peer) -> float:
    """Returns the resident MiB of the larger of the two web processes."""
    return max(process.memory_info().rss for process in side.web_processes()) / 2**20


def simulated_games(games: int) -> Figures:
    """Counts the games that bots play in a second on one core, at 12 seats or as near as the game allows."""
    figures = {}
    for name, rules in RULESETS.items():
        seats = min(12, rules.max_seats)
        start = time.perf_counter()
        simulate(Setup(name, seats, rules.suggest(seats)), games=games)
        figures[f"simulated_{name.replace('-', '_')}_a_second"] = games / (time.perf_counter() - start)
    return figures


async def _milliseconds(page: Page, times: int) -> float:
    return 1000 * await page.seconds(times)
