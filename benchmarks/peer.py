"""Runs django-machina from PyPI, in an environment of its own, under gunicorn with two workers."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import psutil

from benchmarks import sample_posts
from benchmarks.load import Page, Visitor
from tests.faults.services import Postgres, Process, free_port, is_listening
from tests.faults.sites import ROOT

UV = os.environ.get("UV") or shutil.which("uv")


class Peer:
    def __init__(self, folder: Path, postgres: Postgres) -> None:
        home = folder / "peer"
        self.python, self.port = home / "bin" / "python", free_port()
        requirements = ROOT / "benchmarks" / "peer_site" / "requirements.txt"
        _run("make an environment for django-machina", [UV, "venv", "--python", sys.executable, home])
        _run("install django-machina", [UV, "pip", "install", "--no-config", "-p", self.python, "-r", requirements])
        postgres.create_database("peer")
        self.environment = {
            "PYTHONPATH": str(ROOT),
            "HOME": str(folder),
            "DJANGO_SETTINGS_MODULE": "benchmarks.peer_site.settings",
            "SECRET_KEY": secrets.token_hex(32),
            "POSTGRES_PORT": str(postgres.port),
        }
        command = [self.python, "-m", "gunicorn", "--workers", 2, "--bind", f"127.0.0.1:{self.port}"]
        command.append("django.core.wsgi:get_wsgi_application()")
        self.web = Process(command, folder / "peer.log", cwd=folder, env=self.environment)

    def start(self, lengths: Sequence[int]) -> list[str]:
        """Serves a topic of each of these lengths, and returns their addresses."""
        command = [self.python, "-m", "benchmarks.peer_site.seeding", *map(str, lengths)]
        seeded = json.loads(_run("seed django-machina", command, self.environment))
        self.members = [Visitor(self.port, session) for session in seeded["sessions"]]
        self.web.start().wait_until(lambda: is_listening(self.port), "gunicorn")
        return seeded["paths"]

    def last_page(self, topic: str, posts: int) -> Page:
        return Page(
            self.members, f"{topic}?page={posts // sample_posts.PAGE_SIZE}", sample_posts.marks_of_last_page(posts)
        )

    async def reply(self, topic: str, turn: int) -> float:
        """Times a reply until it is accepted. The check that it then stands in the topic is not timed."""
        member, mark = self.members[turn % len(self.members)], f"reply{turn}x"
        text = sample_posts.texts(sample_posts.MARKDOWN)[turn].replace(sample_posts.MARK, mark) + "\n\n**Bodo**"
        answer = await member.post(f"{topic}post/create/", subject="Re: Palermo", content=text)
        await member.get(answer.location.partition("#")[0], [mark])
        return answer.seconds

    def web_processes(self) -> list[psutil.Process]:
        return psutil.Process(self.web.running.pid).children()


def _run(purpose: str, command: Sequence[object], environment: dict[str, str] | None = None) -> str:
    done = subprocess.run([str(part) for part in command], env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Could not {purpose}: {' '.join(done.stderr.split())[-400:]}")
    return done.stdout
