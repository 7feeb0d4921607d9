import asyncio
import threading

from werewolf.operations import jobs, ticker


def test_a_job_that_hangs_does_not_delay_the_closer(monkeypatch):
    rounds, released = threading.Semaphore(0), threading.Event()
    work = {"slow": released.wait, "closer": rounds.release}
    monkeypatch.setattr(jobs, "declared", lambda: dict.fromkeys(work, 0.001))
    monkeypatch.setattr(jobs, "run", lambda name: work[name]())

    async def three_rounds():
        async with ticker.running():
            try:
                return [await asyncio.to_thread(rounds.acquire, timeout=30) for _ in range(3)]
            finally:
                released.set()

    assert asyncio.run(three_rounds()) == [True] * 3
