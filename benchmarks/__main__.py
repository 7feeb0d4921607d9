"""Measures the site beside django-machina. Run: uv run --group bench python -m benchmarks [--quick]"""

import argparse
import json
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cache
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

# Each figure that has a target: the group that measures it, what it divides by what, and its bound.
TARGETS = {
    "page_vs_peer": ("pages", "pages_a_second", "peer_pages_a_second", "at least", 5),
    "long_page_vs_peer": ("pages", "long_pages_a_second", "peer_long_pages_a_second", "at least", 20),
    "page_growth": ("pages", "long_page_ms", "short_page_ms", "at most", 1.2),
    "reply_vs_peer": ("pages", "peer_reply_ms", "reply_ms", "at least", 3),
    "memory_vs_peer": ("pages", "memory_mib", "peer_memory_mib", "at most", 1.5),
    "rush_lost": ("rush", "rush_lost", None, "at most", 0),
    "rush_close_pages": ("rush", "rush_close_ms", "page_ms", "at most", 300),
    "flood_lost": ("flood", "flood_lost", None, "at most", 0),
    "vote_under_flood": ("flood", "vote_under_flood", None, "at most", 20),
    "worst_page_growth": ("worst_pages", "worst_page_growth", None, "at most", 1.5),
    "worst_page_pages": ("worst_pages", "worst_page_pages", None, "at most", 25),
    "composed_vs_mafia": ("simulation", "composed_vs_mafia", None, "at least", 0.5),
    "mover_night_pages": ("simulation", "mover_night_ms", "page_ms", "at most", 5),
    "pictures_peak_mib": ("pictures", "pictures_peak_mib", None, "at most", 400),
}
GROUPS = ["searches", "pages", "rush", "flood", "pictures", "worst_pages", "simulation"]
RUSH_GAMES = 50
STARTED = time.monotonic()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and no searches in 500,000 posts")
    names = [*GROUPS, *TARGETS]
    only = f"measure just these keys or groups: {', '.join(GROUPS)}"
    parser.add_argument("--only", nargs="+", choices=names, default=GROUPS, metavar="NAME", help=only)
    options = parser.parse_args()
    groups = {TARGETS[name][0] if name in TARGETS else name for name in options.only}
    needs = {"uv": UV, "postgresql": postgres_programs(), "redis-server": shutil.which("redis-server")}
    if missing := [name for name, found in needs.items() if not found]:
        sys.exit(f"Install {' and '.join(missing)} first. Debian has postgresql and redis-server; PyPI has uv.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped then too.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="werewolf-benchmarks-")))
        say("Starting PostgreSQL and our services")
        postgres = stack.enter_context(Postgres(*command_of("postgres")[1:]))
        ours, peer = Ours(folder, postgres), None
        stack.callback(ours.kill)
        if "pages" in groups:
            say("Installing the peer")
            peer = Peer(folder, postgres)
            stack.callback(peer.web.kill)
        ours.start()
        ours.set_up_django()
        figures: dict[str, float] = {}
        try:
            uvloop.run(measure(figures, ours, peer, postgres, groups, quick=options.quick))
        except WrongAnswer as error:
            logs = ours.web.output() + (peer.web.output() if peer else "")
            sys.exit(f"{logs}Stopped, since an answer was wrong: {error}\nMeasured before that: {figures}")
    report(figures, groups)


async def measure(
    figures: dict[str, float], ours: Ours, peer: Peer | None, postgres: Postgres, groups: set[str], *, quick: bool
) -> None:
    """Adds each group's figures as they come."""
    # These need the site's models, which need its database's address.
    from benchmarks import composed, flood, measuring, pictures, rush, seeding, worst_pages
    from benchmarks.measuring import LONG, SHORT, USUAL, WHOLE_SITE
    from forum.models import Post

    game_of = cache(seeding.game_on_its_third_day)
    if "searches" in groups:
        say("Searching 50,000 posts")
        game_of(LONG)
        seeding.vacuum()
        figures |= await measuring.searches(ours, game_of(LONG), LONG)
    if peer:
        say("Seeding both forums")
        games = {posts: game_of(posts) for posts in (LONG, SHORT, USUAL)}
        topics = dict(zip((USUAL, LONG), peer.start([USUAL, LONG]), strict=True))
        seeding.vacuum()
        say("Reading")
        figures |= await measuring.pages(ours, peer, games, topics, rounds=3 if quick else 7)
        say("Replying")
        figures |= await measuring.replies(ours, peer, topics[USUAL], games=1 if quick else 3)
    if "rush" in groups:
        say(f"Dealing {RUSH_GAMES} games, then their last minute")
        if "page_ms" not in figures:
            figures["page_ms"] = 1000 * await ours.last_page(game_of(USUAL), USUAL).seconds(200)
        figures |= await rush.measure(ours, RUSH_GAMES)
        figures["memory_after_rush_mib"] = measuring.memory_of(ours)
    if "pictures" in groups:  # Before the flood, whose uploads would already have raised the memory.
        say("Uploading the worst pictures")
        figures |= await pictures.measure(ours)
    if "flood" in groups:
        say("Voting in a flood")
        figures |= await flood.measure(ours)
    if "searches" in groups and not quick:
        say("Searching 500,000 posts")
        seeding.fill_other_threads(WHOLE_SITE - Post.objects.count())
        seeding.vacuum()
        figures |= await measuring.searches(ours, game_of(LONG), WHOLE_SITE)
    if "worst_pages" in groups:
        say("Reading every page of a big site")
        figures |= await worst_pages.measure(ours, postgres, quick=quick)
    if "simulation" in groups:
        say("Simulating games")
        figures |= measuring.simulated_games(200 if quick else 1000) | composed.figures(200 if quick else 1000)
        if "page_ms" not in figures:
            figures["page_ms"] = 1000 * await ours.last_page(game_of(USUAL), USUAL).seconds(200)


def say(step: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {step}", file=sys.stderr, flush=True)


def report(figures: dict[str, float], groups: set[str]) -> None:
    targets = {key: target for key, (group, *target) in TARGETS.items() if group in groups}
    judged = {
        key: figures[over] / figures[under] if under else figures[over] for key, (over, under, *_) in targets.items()
    }
    for key, value in figures.items():
        if key not in judged:
            print(f"{key:36}{round(value, 2):>10}")
    print()
    for key, (_over, _under, bound, limit) in targets.items():
        is_met = judged[key] >= limit if bound == "at least" else judged[key] <= limit
        print(f"{key:36}{round(judged[key], 2):>10}   {f'{bound} {limit}':14}{'met' if is_met else 'MISSED'}")
    print(json.dumps({key: round(value, 3) for key, value in (judged | figures).items()}))


if __name__ == "__main__":
    main()
