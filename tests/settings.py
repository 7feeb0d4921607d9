"""The site's settings, kept away from a real data folder and with cheap passwords."""

import atexit
import os
import shutil
import tempfile

os.environ["WEREWOLF_DATA_DIR"] = tempfile.mkdtemp(prefix="werewolf-tests-")
atexit.register(shutil.rmtree, os.environ["WEREWOLF_DATA_DIR"], ignore_errors=True)

from werewolf.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
