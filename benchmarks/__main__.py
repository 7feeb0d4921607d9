"""Measures the site beside django-machina. Run: uv run --group bench python -m benchmarks [--quick]"""

import argparse
import json
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

try:
    import uvloop

    from benchmarks.load import WrongAnswer
    from benchmarks.ours import Ours
    from benchmarks.peer import UV, Peer
    from tests.faults.deployment import command_of
    from tests.faults.services import Postgres, postgres_programs
except ModuleNotFoundError as error:
    sys.exit(f"{error.name} is missing. Run: uv run --group bench python -m benchmarks")

# Each figure that has a target: what it divides by what, and its bound.
TARGETS = {
    "page_vs_peer": ("pages_a_second", "peer_pages_a_second", "at least", 5),
    "long_page_vs_peer": ("long_pages_a_second", "peer_long_pages_a_second", "at least", 20),
    "page_growth": ("long_page_ms", "short_page_ms", "at most", 1.2),
    "reply_vs_peer": ("peer_reply_ms", "reply_ms", "at least", 3),
    "memory_vs_peer": ("memory_mib", "peer_memory_mib", "at most", 1.5),
    "rush_lost": ("rush_lost", None, "at most", 0),
    "rush_close_pages": ("rush_close_ms", "page_ms", "at most", 300),
}
RUSH_GAMES = 50
STARTED = time.monotonic()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and no site of 500,000 posts")
    quick = parser.parse_args().quick
    needs = {"uv": UV, "postgresql": postgres_programs(), "redis-server": shutil.which("redis-server")}
    if missing := [name for name, found in needs.items() if not found]:
        sys.exit(f"Install {' and '.join(missing)} first. Debian has postgresql and redis-server; PyPI has uv.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped then too.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="werewolf-benchmarks-")))
        say("Starting PostgreSQL and our services, and installing the peer")
        postgres = stack.enter_context(Postgres(*command_of("postgres")[1:]))
        ours, peer = Ours(folder, postgres), Peer(folder, postgres)
        stack.callback(ours.kill)
        stack.callback(peer.web.kill)
        ours.start()
        ours.set_up_django()
        try:
            figures = uvloop.run(measure(ours, peer, quick=quick))
        except WrongAnswer as error:
            sys.exit(f"{ours.web.output()}{peer.web.output()}No figures, since an answer was wrong: {error}")
    report(figures)


async def measure(ours: Ours, peer: Peer, *, quick: bool) -> dict[str, float]:
    # These need the site's models, which need its database's address.
    from benchmarks import measuring, rush, seeding
    from benchmarks.measuring import LONG, SHORT, USUAL, WHOLE_SITE
    from forum.models import Post

    say("Searching 50,000 posts")
    games = {LONG: seeding.game_on_its_third_day(LONG)}
    seeding.vacuum()
    figures = await measuring.searches(ours, games[LONG], LONG)
    say("Seeding both forums")
    games |= {posts: seeding.game_on_its_third_day(posts) for posts in (SHORT, USUAL)}
    topics = dict(zip((USUAL, LONG), peer.start([USUAL, LONG]), strict=True))
    seeding.vacuum()
    say("Reading")
    figures |= await measuring.pages(ours, peer, games, topics, rounds=3 if quick else 7)
    say("Replying")
    figures |= await measuring.replies(ours, peer, topics[USUAL], games=1 if quick else 3)
    say(f"Dealing {RUSH_GAMES} games, then their last minute")
    figures |= await rush.measure(ours, RUSH_GAMES)
    figures["memory_after_rush_mib"] = measuring.memory_of(ours)
    if not quick:
        say("Searching 500,000 posts")
        seeding.fill_other_threads(WHOLE_SITE - Post.objects.count())
        seeding.vacuum()
        figures |= await measuring.searches(ours, games[LONG], WHOLE_SITE)
    say("Simulating games")
    return figures | measuring.simulated_games(200 if quick else 1000)


def say(step: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {step}", file=sys.stderr, flush=True)


def report(figures: dict[str, float]) -> None:
    judged = {
        key: figures[over] / figures[under] if under else figures[over] for key, (over, under, *_) in TARGETS.items()
    }
    for key, value in figures.items():
        if key not in judged:
            print(f"{key:36}{round(value, 2):>10}")
    print()
    for key, (_over, _under, bound, limit) in TARGETS.items():
        is_met = judged[key] >= limit if bound == "at least" else judged[key] <= limit
        print(f"{key:36}{round(judged[key], 2):>10}   {f'{bound} {limit}':14}{'met' if is_met else 'MISSED'}")
    print(json.dumps({key: round(value, 3) for key, value in (judged | figures).items()}))


if __name__ == "__main__":
    main()
