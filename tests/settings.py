"""The site's settings, kept away from a real site's data and with cheap passwords.

WEREWOLF_TEST_DATABASE_URL runs the tests on PostgreSQL.
"""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name == "REDIS_URL" or (name.startswith("WEREWOLF_") and not name.startswith("WEREWOLF_TEST_")):
        del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("WEREWOLF_TEST_DATABASE_URL", "")
os.environ["WEREWOLF_DATA_DIR"] = tempfile.mkdtemp(prefix="werewolf-tests-")
atexit.register(shutil.rmtree, os.environ["WEREWOLF_DATA_DIR"], ignore_errors=True)

from werewolf.settings import *  # noqa: E402, F403
from werewolf.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The walks over every route would soon see only the refusal.
FORUM_RATES = {"export": (10_000, 1), "preview": (10_000, 1)}

if not os.environ["DATABASE_URL"]:
    # A file, since the threads of a live server cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
