"""The services of docker-compose.yml as plain processes: its own commands and settings, on other addresses."""

import re
import shlex

import yaml

from tests.faults.services import Redis, free_port
from tests.faults.sites import ROOT, Site

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def command_of(service):
    return shlex.split(COMPOSE[service]["command"])


def _filled_in(value, variables):
    return re.sub(r"\$\{(\w+):[-?](.*?)\}", lambda found: variables.get(found[1], found[2]), value)


class Deployment(Site):
    def __init__(self, folder, database_url, secret_key):
        self.redis = Redis(command_of("redis"), folder)
        self.port, self.domain = free_port(), f"localhost:{free_port()}"
        self.url = f"http://127.0.0.1:{self.port}"
        variables = {"WEREWOLF_DOMAIN": self.domain}
        environment = {name: _filled_in(value, variables) for name, value in COMPOSE["web"]["environment"].items()}
        environment |= {"DATABASE_URL": database_url, "REDIS_URL": self.redis.url, "WEREWOLF_SECRET_KEY": secret_key}
        super().__init__(folder, **environment)
        here = {"0.0.0.0": "127.0.0.1", "8000": self.port}
        self.web = self.process(*(here.get(word, word) for word in command_of("web")))
        self.closer = self.process(*command_of("closer"), "--hostname", "closer@test")
        self.worker = self.process(*command_of("worker"), "--hostname", "worker@test")
        self.beat = self.process(*command_of("beat"))
        self.processes.append(self.redis)

    def start(self):
        """Starts whatever is not running, in the order of the file's `depends_on`."""
        self.redis.start()
        self.web.start().wait_until(self.health, "the web processes")
        for process in (self.closer, self.worker, self.beat):
            process.start()
        self.closer.wait_until(lambda: self.health() == "ok", "the closer")

    def visitor(self, **options):
        """Comes in as through the proxy."""
        client = super().visitor(**options)
        client.headers.update({"X-Forwarded-Proto": "https", "Origin": f"https://{self.domain}"})
        client.headers["Host"] = self.domain
        return client
