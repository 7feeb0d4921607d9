"""A site that runs as its administrator would run it: real processes, set up by the environment alone."""

import json
import os
import re
import secrets
import ssl
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import httpx

from tests.faults.services import PATIENCE, Process

ROOT = Path(__file__).parents[2]
# Shared, since httpx would load all root certificates anew for each of a thousand plain-http clients.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
PROGRAMS = Path(sys.executable).parent


class Site:
    def __init__(self, folder, **environment):
        folder.mkdir(exist_ok=True)
        self.folder, self.data, self.processes = folder, folder / "data", []
        self.environment = {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", **environment}
        self.environment["PYTHONPATH"] = str(ROOT)  # This tree, which may be a copy with a planted bug.

    def run(self, *command, **options):
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=PATIENCE, **options
        )

    def manage(self, *arguments, **options):
        return self.run("werewolf", *arguments, **options)

    def evaluate(self, code):
        """What the code prints, in a shell that has all the models at hand."""
        done = self.manage("shell", "--verbosity=0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def backup(self):
        file = self.folder / f"{secrets.token_hex(4)}.zip"
        done = self.manage("backup", file)
        assert done.returncode == 0, done.stderr
        return file

    def process(self, *command):
        log = self.folder / f"process{len(self.processes)}.log"
        self.processes.append(Process(command, log, cwd=self.folder, env=self.environment))
        return self.processes[-1]

    def serve(self, *arguments):
        return self.wait_for(self.process("werewolf", "serve", "--port", "0", *arguments).start())

    def wait_for(self, server):
        self.url = server.wait_until(lambda: re.search(r"running at (\S+)", server.output()), "the address")[1]
        server.wait_until(self.health, "/healthz")
        return server

    def visitor(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=120, verify=NO_TLS, **options)

    def health(self):
        """The words of a healthy site, else None."""
        with suppress(httpx.HTTPError), self.visitor() as visitor:
            return visitor.get("/healthz").raise_for_status().text.strip()
        return None

    def kill(self):
        for process in self.processes:
            process.kill()


def rows_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return {
            name: sorted(json.dumps(json.loads(line), sort_keys=True) for line in archive.open(name))
            for name in archive.namelist()
            if name.endswith(".jsonl")
        }


def submit(client, page, **fields):
    """Fills in a page's form, as a browser would."""
    client.get(page).raise_for_status()
    fields["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
    return client.post(page, data=fields, headers={"Origin": str(client.base_url).rstrip("/")})
