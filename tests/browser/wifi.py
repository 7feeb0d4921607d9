"""A bad network on the loopback address: a proxy for each phone, in front of a site that can be restarted."""

import asyncio
import threading
import time
from contextlib import suppress

from tests.browser.conftest import Server


class Line:
    """One phone's way to the site."""

    def __init__(self, wifi, refuses_sockets):
        self.wifi, self.refuses_sockets = wifi, refuses_sockets
        self.is_cut, self.is_stalled, self.delay, self.ends = False, False, 0, set()
        self.listener = wifi.run(asyncio.start_server(self._relay, "127.0.0.1"))
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    def cut(self):
        """Breaks every connection, and each new one."""
        self.is_cut = True
        self.wifi.run(self._hang_up())

    def stall(self):
        """Holds everything back without a word, as a phone's line does at the edge of the network."""
        self.is_stalled = True

    def mend(self):
        self.is_cut, self.is_stalled, self.delay = False, False, 0

    async def _hang_up(self):
        for end in list(self.ends):
            end.transport.abort()

    async def _relay(self, from_phone, to_phone):
        ends = {to_phone}
        with suppress(OSError):
            if not self.is_cut and (server := self.wifi.server):
                from_site, to_site = await asyncio.open_connection(*server.listener.getsockname())
                ends.add(to_site)
                self.ends |= ends
                await asyncio.gather(self._carry(from_phone, to_site), self._carry(from_site, to_phone))
        self.ends -= ends
        to_phone.close()

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while packet := await reader.read(2**20):
                await asyncio.sleep(self.delay)
                while self.is_stalled:
                    await asyncio.sleep(0.05)
                if self.is_cut or writer.is_closing() or (self.refuses_sockets and b"Upgrade: websocket" in packet):
                    break
                writer.write(packet)
        writer.close()


class Wifi:
    def __init__(self):
        self.loop, self.lines, self.server = asyncio.new_event_loop(), [], None
        self.relaying = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.relaying.start()
        self.start_site()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def line(self, refuses_sockets=False):
        self.lines.append(Line(self, refuses_sockets))
        return self.lines[-1]

    def start_site(self):
        self.server = Server()
        self.server.config.load()
        self.serving = threading.Thread(target=self.server.run, args=([self.server.listener],), daemon=True)
        self.serving.start()

    def stop_site(self):
        """The phones lose their lines first, so that nothing says goodbye to them."""
        server, self.server = self.server, None
        for line in self.lines:
            line.cut()
        server.should_exit = True
        self.serving.join()

    def mend(self):
        if not self.server:
            self.start_site()
        for line in self.lines:
            line.mend()

    def close(self):
        self.mend()
        self.stop_site()
        for line in self.lines:
            self.loop.call_soon_threadsafe(line.listener.close)
        while len(asyncio.all_tasks(self.loop)):
            time.sleep(0.05)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.relaying.join()
        self.loop.close()
