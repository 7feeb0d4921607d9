"""How far apart eight phones yawn: python -m benchmarks.table_yawn

Each phone is a Chromium context whose clocks are set seconds wrong, behind its own slow and jittery line to a real
`serve`. What is measured is the moment, in true time, for which each yawn was scheduled on the phone's audio clock.
"""

import argparse
import asyncio
import random
import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.browser.table_phones import Phone
from tests.faults.sites import Site

PHONES, TARGET_MS = 8, 30
SHORT_GAME = {"pack_seconds": 5, "shortest_delay": 2, "longest_delay": 2, "talk_seconds": 5, "vote_seconds": 5}
WRONG_CLOCKS = """(skew => {
  const date = Date.now, now = performance.now.bind(performance), stamp = AudioContext.prototype.getOutputTimestamp;
  Date.now = () => date() + skew;
  performance.now = () => now() + skew;
  AudioContext.prototype.getOutputTimestamp = function () {
    const { contextTime, performanceTime } = stamp.call(this);
    return { contextTime, performanceTime: performanceTime + skew };
  };
})(%d)"""


class SlowLine:
    """Relays to the site, holding each packet back by a fixed time for its direction and a random one on top."""

    def __init__(self, loop: asyncio.AbstractEventLoop, port: int, up: float, down: float, jitter: float) -> None:
        self.port, self.delays, self.jitter, self.lot = port, (up, down), jitter, random.Random(up)
        self.server = asyncio.run_coroutine_threadsafe(asyncio.start_server(self.relay, "127.0.0.1"), loop).result()
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    async def relay(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.port)
        up, down = self.delays
        await asyncio.gather(self.carry(from_phone, to_site, up), self.carry(from_site, to_phone, down))

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
        with suppress(ConnectionError):
            while packet := await reader.read(2**20):
                await asyncio.sleep((delay + self.lot.expovariate(1 / self.jitter)) / 1000)
                writer.write(packet)
        writer.close()


def play(phones: list[Phone], lines: list[SlowLine], nights: int) -> list[float]:
    host = phones[0]
    code = host.open_table(lines[0].url)
    host.page.get_by_role("link", name="The table's settings").tap()
    for field, value in SHORT_GAME.items():
        host.page.locator(f"#id_{field}").fill(str(value))
    host.press("Save the settings")
    for phone, line in zip(phones[1:], lines[1:], strict=True):
        phone.join(line.url, code)
    for phone in phones:
        phone.sit_down()
        phone.check_sound()
    host.press("Deal the roles")
    spreads = []
    for night in range(1, nights + 1):
        host.press("Start the night")
        host.wait_for("vote")
        yawns = [at for phone in phones for at in phone.times_of("yawn")[night - 1 :]]
        spreads.append(max(yawns) - min(yawns) if len(yawns) == PHONES else float("inf"))
        print(f"night {night}: {len(yawns)} yawns, first to last {spreads[-1]:.1f} ms", flush=True)
    return spreads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=5)
    parser.add_argument("--jitter", type=float, default=25, help="mean random delay each way, in ms")
    parser.add_argument("--lopsided", type=float, default=10, help="most by which a line's two ways differ, in ms")
    arguments = parser.parse_args()
    expect.set_options(timeout=30_000)
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder))
        try:
            site.serve()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            phones, lines = [], []
            for number in range(PHONES):
                up = 5 + 15 * number + arguments.lopsided * (number % 2)
                down = 5 + 15 * number + arguments.lopsided * (1 - number % 2)
                lines.append(SlowLine(loop, urlsplit(site.url).port, up, down, arguments.jitter))
                context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, locale="en-GB")
                phones.append(Phone(context.new_page(), f"Phone {number + 1}"))
                phones[-1].page.add_init_script(WRONG_CLOCKS % (number * 3700))
            worst = max(play(phones, lines, arguments.nights))
        finally:
            site.kill()
    print(f"worst: {worst:.1f} ms (the target is {TARGET_MS})")
    raise SystemExit(worst > TARGET_MS)


if __name__ == "__main__":
    main()
