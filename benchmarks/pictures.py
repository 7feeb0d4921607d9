"""Measures the memory that ten of the worst uploads take when they come at once."""

import asyncio
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from benchmarks import seeding
from benchmarks.load import CSRF, Visitor, WrongAnswer
from benchmarks.ours import Ours

# Each is small as a file and as large as can be in memory: its mode, its size and the options for saving it.
WORST = {
    "photo.jpg": ("RGB", (8064, 6048), {}),
    "progressive.jpg": ("RGB", (8064, 6048), {"progressive": True, "subsampling": 0}),
    "clear.png": ("RGBA", (7070, 7070), {"compress_level": 1}),
    "thin.png": ("1", (1, 49_000_000), {}),
    "allowed.webp": ("RGBA", (4100, 4100), {"lossless": True, "method": 0}),
    "huge.webp": ("RGBA", (7070, 7070), {"lossless": True, "method": 0}),
}
AT_ONCE = 10
DRAW = "from PIL import Image; Image.new({!r}, {!r}).save({!r}, **{!r})"


async def measure(ours: Ours) -> dict[str, float]:
    """Returns the most that the web processes and their children held above what they held before."""
    visitors = ours.players(seeding.new_game())[:AT_ONCE]
    files = _worst_files()
    web = psutil.Process(ours.web.running.pid)
    before = peak = _resident(web)
    uploads = asyncio.gather(*(_upload(each, files[place % len(files)]) for place, each in enumerate(visitors)))
    while not uploads.done():
        peak = max(peak, _resident(web))
        await asyncio.sleep(0.005)
    taken = sum(uploads.result())
    if not await _upload(visitors[0], files[0]):
        raise WrongAnswer("A photo of 48 megapixels was refused")
    return {"pictures_peak_mib": (peak - before) / 2**20, "pictures_taken": taken}


def _worst_files() -> list[bytes]:
    """Draws them in other processes, which give the memory back."""
    with tempfile.TemporaryDirectory() as folder:
        scripts = [DRAW.format(mode, size, name, options) for name, (mode, size, options) in WORST.items()]
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(lambda script: subprocess.check_call([sys.executable, "-c", script], cwd=folder), scripts))
        return [(Path(folder) / name).read_bytes() for name in WORST]


async def _upload(visitor: Visitor, file: bytes) -> bool:
    """Says whether the picture was taken. If not, the site must have said why."""
    cookies = f"sessionid={visitor.session}; csrftoken={CSRF}"
    headers = {**visitor.headers, "Cookie": cookies, "X-CSRFToken": CSRF, "Accept": "application/json"}
    async with httpx.AsyncClient(trust_env=False, timeout=120) as client:
        address = f"http://127.0.0.1:{visitor.port}/pictures/upload/"
        answer = await client.post(address, headers=headers, files={"picture": file})
    if answer.status_code not in (200, 503):
        raise WrongAnswer(f"An upload was answered with {answer.status_code}")
    return answer.status_code == 200 and "text" in answer.json()


def _resident(parent: psutil.Process) -> int:
    total = 0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            # A child that has yet to start its program shows its parent's memory, which it only borrows.
            if "--multiprocessing-fork" not in process.cmdline() or process.ppid() == parent.pid:
                total += process.memory_info().rss
    return total
