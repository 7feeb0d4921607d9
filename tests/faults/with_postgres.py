"""`python -m tests.faults.with_postgres pytest tests/site` runs those tests on a PostgreSQL started for them."""

import os
import subprocess
import sys

from tests.faults.services import Postgres

if __name__ == "__main__":
    with Postgres("-c", "fsync=off") as postgres:
        environment = os.environ | {"WEREWOLF_TEST_DATABASE_URL": postgres.create_database("werewolf")}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
