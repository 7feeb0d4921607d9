"""Debian's Firefox, which Playwright cannot drive, through WebDriver BiDi."""

import json
import os
import re
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from tests.faults.services import PATIENCE, Process

PREFERENCES = {
    # It can look up no name, so it reaches nothing but the test's own addresses.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "intl.accept_languages": "en",
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class ScriptError(Exception):
    pass


class Tab:
    """Has the few methods of Playwright's page that both browsers' tests use."""

    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self._ask("session.new", capabilities={})
        self.context = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE))
        if answer["type"] == "error" or answer["result"].get("type") == "exception":
            raise ScriptError(answer)
        return answer["result"]

    def add_init_script(self, script):
        self._ask("script.addPreloadScript", functionDeclaration=f"() => {{{script}}}")

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self.context, wait="complete")

    def evaluate(self, expression):
        """Counts as a tap, as it does in Playwright."""
        options = {"target": {"context": self.context}, "awaitPromise": False, "userActivation": True}
        found = self._ask("script.evaluate", expression=f"JSON.stringify(({expression}) ?? null)", **options)
        return json.loads(found["result"]["value"])


@contextmanager
def firefox_tab():
    """Firefox's audio clock runs only with a sound card, so it gets a sound server of its own that plays to nowhere."""
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        environment = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home}
        environment |= {"PULSE_SERVER": f"unix:{home}/sound", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

        def start(*command):
            process = Process(command, f"{home}/{command[0]}.log", env=environment)
            stack.callback(process.kill)
            return process.start()

        modules = "module-null-sink", f"module-native-protocol-unix socket={home}/sound auth-anonymous=1"
        sound = start("pulseaudio", "-n", "--exit-idle-time=-1", "--realtime=no", *(f"--load={m}" for m in modules))
        sound.wait_until(Path(home, "sound").exists, "the sound server")
        with Path(home, "user.js").open("w") as file:
            file.writelines(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
        firefox = start("firefox-esr", "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
        address = firefox.wait_until(lambda: re.search(r"listening on (ws://\S+)\n", firefox.output()), "Firefox")[1]
        yield Tab(stack.enter_context(connect(f"{address}/session", proxy=None, open_timeout=PATIENCE)))
