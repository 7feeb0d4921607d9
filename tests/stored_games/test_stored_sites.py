"""Backups of whole sites, which every later version must restore and play on. Add files here; never change one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
# Each site holds a finished and a running game of these.
RULESETS = {"site-1": ("mafia", "one-night", "weerwolven"), "site-2": ("composed",)}


@pytest.mark.parametrize("backup", sorted(HERE.glob("site-*.zip")), ids=lambda file: file.stem)
def test_a_stored_site_opens_and_its_games_play_on(backup, tmp_path):
    # A backup needs an empty database, which the tests' own is not.
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"WEREWOLF_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "werewolf.settings"}

    def manage(*arguments):
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, cwd=HERE.parents[1], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    manage("restore", str(backup))
    report = manage("shell", "--verbosity=0", "--command", "from tests.stored_games.playing_on import main; main()")
    assert sorted(json.loads(report)) == [
        [ruleset, stored_as, "finished"] for ruleset in RULESETS[backup.stem] for stored_as in ("finished", "running")
    ]
