"""python -m game_core: play scripts, simulate a setup, or verify a deal. The only part that does I/O."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game_core.commitment import verify
from game_core.refusals import SetupError
from game_core.rulesets import RULESETS
from game_core.rulesets.composed import PRESETS
from game_core.scripts.files import json_values
from game_core.scripts.playing import ScriptRun
from game_core.scripts.reading import at, read_scripts
from game_core.scripts.script import ScriptError, in_words, shown, unknown
from game_core.scripts.transcript import transcript_lines
from game_core.setup import OptionValue, Setup
from game_core.simulation import simulate

BAR_WIDTH = 30
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}  # those that JSON leaves unescaped
FAULTS = {
    "hash": "The hash is not that of this seed, these names and this setup.",
    "cards": "The seed deals other cards.",
}


def _place(file: str) -> str:
    return "standard input" if file == "-" else file


def _read(file: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise ScriptError(f"cannot be read: {error.strerror}") from None


def _play(arguments: argparse.Namespace) -> int:
    with at(_place(arguments.file)):
        scripts = read_scripts(_read(arguments.file))
    for number, script in enumerate(scripts):
        run = ScriptRun(script)
        if arguments.json:
            print(json.dumps(run.result(), ensure_ascii=False).translate(LINE_BREAKS))
        else:
            print("\n" * (number > 0) + "\n".join(transcript_lines(run)))
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    with at(_place(arguments.file)):
        values = [value for _, value in json_values(_read(arguments.file))]
        try:
            [proof] = values
            faults = verify(proof, arguments.hash)
            cards = [f"{name}: {card}" for name, card in zip(proof["names"], proof["cards"], strict=False)]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ScriptError("this is no proof of a deal, with commitment, seed, names, setup and cards") from None
    if faults:
        print("The deal does NOT check out.", *(FAULTS[fault] for fault in faults), sep="\n")
        return 1
    if seated := proof["setup"].get("seated"):
        cards.append(f"Seated by hand, not by lot: {', '.join(proof['names'][seat] for seat, _ in seated)}")
    print(*cards, f"The deal checks out against the hash {arguments.hash or proof['commitment']}", sep="\n")
    return 0


def _deck(text: str) -> tuple[str, ...]:
    deck: list[str] = []
    for part in filter(str.strip, text.split(",")):
        if not (found := re.fullmatch(r"\s*(\w[\w :-]*?)\s*(?:=\s*([0-9]{1,3})\s*)?", part)):
            raise argparse.ArgumentTypeError(f"{shown(part)} is not role=count, as in mafioso=2")
        deck += [found[1]] * int(found[2] or 1)
    return tuple(deck)


def _option(text: str) -> tuple[str, OptionValue]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise argparse.ArgumentTypeError(f"{shown(text)} is not name=value")
    for number in (int, float):
        with suppress(ValueError):
            return name, number(value)
    return name, {"true": True, "false": False, "null": None}.get(value.lower(), value)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a whole number above 0")
    return int(text)


def _simulated_setup(arguments: argparse.Namespace) -> Setup:
    rules = RULESETS[arguments.ruleset]
    if arguments.bots not in rules.bots:
        raise ScriptError(unknown("bots", arguments.bots, rules.bots))
    if arguments.preset:
        preset = PRESETS[arguments.preset]
        if preset.ruleset != rules.id:
            raise ScriptError(f"the presets are for --ruleset {preset.ruleset}")
        return replace(preset, options={**preset.options, **dict(arguments.option)})
    if arguments.roles is not None:
        seats = len(arguments.roles) - rules.centre_cards
        if rules.centre_cards and seats < rules.min_seats:
            least = rules.min_seats + rules.centre_cards
            raise ScriptError(f"--roles is the whole deck: at least {least} cards, the centre's included")
        return Setup(rules.id, seats, arguments.roles, dict(arguments.option))
    seats = arguments.seats or rules.default_seats
    deck = rules.suggest(seats) if rules.min_seats <= seats <= rules.max_seats else ()
    return Setup(rules.id, seats, deck, dict(arguments.option))


def _simulate(arguments: argparse.Namespace) -> int:
    setup, games = _simulated_setup(arguments), arguments.games

    def show_progress(played: int) -> None:
        if sys.stderr.isatty() and not arguments.json:
            bar = f"[{'#' * (BAR_WIDTH * played // games):{BAR_WIDTH}}] {played}/{games}"
            print(bar if played < games else " " * len(bar), end="\r", file=sys.stderr, flush=True)

    workers = arguments.workers or _cores()
    try:
        odds = simulate(
            setup, games=games, seed=arguments.seed, bots=arguments.bots, workers=workers, progress=show_progress
        )
    except SetupError as error:
        raise ScriptError(in_words(error, setup)) from None
    if arguments.json:
        print(json.dumps({"games": odds.games, "wins": odds.wins}))
        return 0
    deck = ", ".join(f"{role}={setup.deck.count(role)}" for role in dict.fromkeys(setup.deck))
    deck = arguments.preset or deck
    print(f"{games} games of {setup.ruleset} ({deck}) by {arguments.bots} bots")
    for side, wins in odds.wins.items():
        low, high = odds.interval(side)
        print(f"{side:<10}{wins:>8}{odds.share(side):>8.1%}   95% confidence interval {low:.1%} to {high:.1%}")
    return 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m game_core", description="The rules of Werewolf, without the site.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    play = commands.add_parser("play", help="play game scripts")
    play.add_argument("file", help="one script, or JSON Lines of many; - is standard input")
    play.add_argument("--json", action="store_true", help="print one result a line")
    play.set_defaults(run=_play)

    odds = commands.add_parser("simulate", help="let bots play a setup many times")
    odds.add_argument("--ruleset", required=True, choices=list(RULESETS))
    deck = odds.add_mutually_exclusive_group()
    deck.add_argument("--roles", type=_deck, help="the whole deck, as in mafioso=2,citizen=10")
    deck.add_argument("--seats", type=_positive, help="use the suggested deck for this many players")
    deck.add_argument("--preset", choices=list(PRESETS), help="use a well-known composed setup")
    odds.add_argument("--option", type=_option, action="append", default=[], metavar="NAME=VALUE")
    odds.add_argument("--bots", default="simple", help="simple (the default) or herd")
    odds.add_argument("--games", type=_positive, default=1000, help="default: 1000")
    odds.add_argument("--seed", type=int, default=0, help="default: 0")
    odds.add_argument("--workers", type=_positive, help="processes; default: one for each core")
    odds.add_argument("--json", action="store_true", help="print the counts as JSON")
    odds.set_defaults(run=_simulate)

    check = commands.add_parser("verify", help="check a finished game's deal against its hash")
    check.add_argument("file", help="the proof of the deal; - is standard input")
    check.add_argument("--hash", help="the hash that was posted at the start; default: the one in the file")
    check.set_defaults(run=_verify)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except ScriptError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(main())
