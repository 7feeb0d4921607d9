"""Real PostgreSQL, Redis and other processes on the loopback address, which a test may stop and start again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg

PATIENCE = int(os.environ.get("WEREWOLF_TEST_PATIENCE", 180))


def wait_for(condition, what, seconds=PATIENCE):
    """Returns the condition's first true value."""
    limit = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < limit, f"waited {seconds} seconds for {what}"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Process:
    """A command in a process group of its own, so that its children end with it."""

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = [str(part) for part in command], Path(log), options
        self.running = None

    def start(self):
        # So that fixtures still end their processes when the test run itself is told to end.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if not self.is_running():
            with self.log.open("ab") as log:
                self.running = subprocess.Popen(
                    self.command, stdout=log, stderr=log, start_new_session=True, **self.options
                )
        return self

    def is_running(self):
        return self.running is not None and self.running.poll() is None

    def wait_until(self, condition, what):
        def holds():
            value = condition()
            assert value or self.is_running(), f"{self.command[0]} ended:\n{self.output()}"
            return value

        return wait_for(holds, what)

    def kill(self):
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.running.pid, signal.SIGKILL)
            self.running.wait()
            self.running = None

    def output(self):
        return self.log.read_text(errors="replace") if self.log.exists() else ""


class Redis(Process):
    def __init__(self, command, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        super().__init__([*command, "--bind", "127.0.0.1", "--port", self.port], folder / "redis.log", cwd=folder)

    def start(self):
        super().start()
        self.wait_until(lambda: is_listening(self.port), "Redis")
        return self


class Postgres(Process):
    def __init__(self, *settings):
        self.folder = Path(tempfile.mkdtemp(prefix="werewolf-postgres-"))
        self.port = free_port()
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        programs, data = postgres_programs(), self.folder / "data"
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=werewolf", "--encoding=UTF8"]
        subprocess.run([*initdb, "--locale=C.UTF-8", data], check=True, stdout=subprocess.DEVNULL, **options)
        command = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", "", *settings]
        super().__init__(command, self.folder / "postgres.log", **options)

    def url(self, database):
        return f"postgres://werewolf@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        return psycopg.connect(self.url(database), autocommit=True)

    def create_database(self, name):
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), self.connect():
            return True
        return False

    def start(self):
        super().start()
        self.wait_until(self.answers, "PostgreSQL")
        return self

    def kill(self):
        """As in a power cut: nothing is written, and the next start has to recover."""
        if self.is_running():
            self.running.send_signal(signal.SIGQUIT)
            self.running.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)
