"""Shows that each fault test can fail. Run: uv run python -m tests.faults.planted_bugs [PART OF A TEST'S NAME ...]

Each test runs in a copy of the code that holds one bug. This says something only about a test that passes without it.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

ROOT = Path(__file__).parents[2]
COPIED = "forum game_core locale moderation static templates tests werewolf docs"
FILES = "Caddyfile docker-compose.yml pyproject.toml"


class Bug(NamedTuple):
    what: str
    file: str
    right: str
    wrong: str


def without_lock(what, file, right):
    unlocked = "__import__('werewolf.games.context', fromlist=['']).load_game("
    return Bug(what, file, right, right.replace("lock_game(", unlocked))


CLOSER, HOLDS = "werewolf/games/deadlines/closer.py", "werewolf/games/deadlines/holds.py"
POSTS_UNLOCKED = without_lock("A post does not lock its game", "werewolf/games/policy.py", "= lock_game(owner.game_id)")
BUTTON_UNLOCKED = without_lock(
    "The sign-up button does not lock its game",
    "werewolf/games/signup/signups.py",
    "lock_game(game_id)\n    game = context.game\n    _check(",
)
# By a part of the test's name that no other has.
BUGS = {
    "thread_vote_that_meets_the_closer": POSTS_UNLOCKED,
    "seats_agreeing[post]": POSTS_UNLOCKED,
    "seats_agreeing[button]": BUTTON_UNLOCKED,
    "correction_that_meets_the_closer": without_lock(
        "A correction does not lock its game", "werewolf/desk/corrections/correction.py", "lock_game(game_id)"
    ),
    "votes_that_wait_in_other_processes": Bug(
        "The closer ignores waiting answers", CLOSER, "if _awaits_queued_requests(context, site):", "if False:"
    ),
    "survives_a_crash_of_postgresql": Bug(
        "A commit does not wait for the disk",
        "docker-compose.yml",
        "command: postgres",
        "command: postgres -c synchronous_commit=off",
    ),
    "disk_that_takes_nothing": Bug(
        "A failed report ends no uptime",
        "werewolf/operations/uptime.py",
        "self.is_failing = self.is_interrupted = True",
        "self.is_failing = True",
    ),
    "restart_around_the_cut_off": Bug("Outages hold nothing", HOLDS, "for outage in site.outages", "for outage in []"),
    "two_closers_race": Bug(
        "A closer does not lock its game",
        CLOSER,
        'due.select_for_update(no_key=True, skip_locked=True, of=["self"])',
        "due",
    ),
    "double_clicked": Bug("A form's token is ignored", "forum/actions/posting.py", 'if token else ""', 'if 0 else ""'),
    "twenty_sign_ups": Bug("The list has no last seat", "werewolf/games/signup/signups.py", "[: game.seat_count]", ""),
    "killed_in_the_middle": Bug(
        "A close commits before its story",
        "werewolf/games/results/progress.py",
        "    all_called = narration.narrate(",
        "    __import__('django.db').db.connection.cursor().execute('COMMIT; BEGIN; LOCK games_logentry IN ROW "
        "EXCLUSIVE MODE; SELECT txid_current()')\n    all_called = narration.narrate(",
    ),
    "without_redis_people_post": Bug(
        "A web process stands in for Celery too late",
        "werewolf/operations/jobs.py",
        "timedelta(seconds=30)",
        "timedelta(seconds=70)",
    ),
    "postgresql_restarts": Bug(
        "/healthz takes a dead database for a sound one",
        "werewolf/operations/health.py",
        '"the database does not answer", 503',
        '"ok", 200',
    ),
    "two_hours_down": Bug(
        "A late closer holds nothing", HOLDS, "timezone.now() - cutoff > timedelta(", "False and timedelta("
    ),
    "cannot_close": Bug("A failed close is not reported", CLOSER, "            _postpone(game_id)\n", ""),
    "reminders_sent": Bug(
        "Reminders are no periodic job",
        "werewolf/games/apps.py",
        '"werewolf.games.deadlines.reminders.send_reminders"',
        "#",
    ),
    "moves_from_sqlite": Bug(
        "A restore leaves the id counters behind",
        "werewolf/operations/backups.py",
        "cursor.execute(statement)",
        "pass",
    ),
    "of_one_moment": Bug(
        "A backup reads each table at another moment",
        "werewolf/operations/backups.py",
        "REPEATABLE READ",
        "READ COMMITTED",
    ),
    "logs_in_over_https": Bug("The proxy does not compress", "Caddyfile", "encode zstd gzip", ""),
    "per_true_address": Bug(
        "Every visitor has the proxy's address", "werewolf/operations/arrival.py", "hops[-settings.PROXY_COUNT]", "peer"
    ),
    "manuals_nginx": Bug(
        "The proxy's Host is believed", "werewolf/operations/gateway.py", "if self.host:", "if False:"
    ),
    "table_spans_processes": Bug(
        "A table's news stays in its process", "werewolf/operations/environment.py", "if not redis:", "if True:"
    ),
}


def misplaced(bugs):
    return [bug.what for bug in bugs.values() if (ROOT / bug.file).read_text().count(bug.right) != 1]


def failures_with(bugs):
    """Returns where each test fails. One that passes, or does not get past its fixtures, is left out."""
    with tempfile.TemporaryDirectory(prefix="werewolf-planted-") as folder:
        copy = Path(folder)
        for name in COPIED.split():
            shutil.copytree(ROOT / name, copy / name)
        for name in FILES.split():
            shutil.copy(ROOT / name, copy)
        for bug in set(bugs.values()):
            (copy / bug.file).write_text((copy / bug.file).read_text().replace(bug.right, bug.wrong))
        command = [sys.executable, "-m", "pytest", "-n0", "--tb=short", "--junitxml=report.xml", "tests/faults"]
        subprocess.run([*command, "-k", " or ".join(bugs)], cwd=copy, capture_output=True)
        cases = ElementTree.parse(copy / "report.xml").findall(".//testcase[failure]")
    return {test: _place(case.find("failure")) for case in cases for test in bugs if test in case.get("name")}


def _place(failure):
    line = re.search(r"^\S*tests/\S+:\d+", failure.text, re.MULTILINE)
    return f"{line[0].rpartition('/')[2] if line else ''}  {failure.get('message').splitlines()[0][:120]}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.planted_bugs", description=__doc__)
    parser.add_argument("parts", nargs="*", default=[""])
    parser.add_argument("--together", action="store_true", help="one copy for all: quick, but bugs can interfere")
    options = parser.parse_args()
    chosen = {test: bug for test, bug in BUGS.items() if any(part in test or test in part for part in options.parts)}
    if not chosen:
        parser.error(f"Choose from: {', '.join(BUGS)}")
    if stale := misplaced(chosen):
        sys.exit(f"The code has changed, so these cannot be planted: {'; '.join(stale)}")
    failures = {}
    for bugs in [chosen] if options.together else [{test: bug} for test, bug in chosen.items()]:
        failures |= failures_with(bugs)
        for test, bug in bugs.items():
            print(f"{test}: {bug.what}\n    {failures.get(test, 'NOT CAUGHT')}", flush=True)
    sys.exit(len(failures) < len(chosen))


if __name__ == "__main__":
    main()
