"""Has an upload drawn anew in a process of its own, under caps on memory and time, one picture at a time."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import psutil
from django.conf import settings
from django.core.files import locks
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from forum import picture_decoder
from forum.picture_decoder import Outcome
from forum.policy import NotAllowed

MAX_BYTES = 15 * 1024 * 1024
MAX_MEMORY = 340 * 1024 * 1024
MAX_SECONDS = 20.0
MAX_WAIT_SECONDS = 15.0
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")


def redraw(upload: UploadedFile, *, square: int = 0) -> bytes:
    """Returns a WebP file that holds nothing of the upload but its pixels, cut to a `square` of so many if asked."""
    if (upload.size or 0) > MAX_BYTES:
        raise _refusal(Outcome.TOO_LARGE)
    options = [f"--square={square}"] + ["--heic"] * _is_heic(upload)
    with _turn(), TemporaryFile() as original, TemporaryFile() as webp:
        shutil.copyfileobj(upload, original)
        original.seek(0)
        if (outcome := _decode(original, webp, options)) != Outcome.DONE:
            raise _refusal(outcome)
        webp.seek(0)
        return webp.read()


def _is_heic(upload: UploadedFile) -> bool:
    head = upload.read(12)
    upload.seek(0)
    is_heic = head[4:8] == b"ftyp" and head[8:] in HEIC_BRANDS
    if is_heic and not find_spec("pillow_heif"):
        raise NotAllowed(_("This site cannot read HEIC pictures. Save yours as JPEG, or send a screenshot."))
    return is_heic


@contextmanager
def _turn() -> Iterator[None]:
    """Waits until no other picture is being decoded, in any web process, so that the cap on memory is the site's."""
    give_up_at = time.monotonic() + MAX_WAIT_SECONDS
    with (Path(settings.DATA_DIR) / "pictures.lock").open("ab") as lock:
        while not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > give_up_at:
                raise NotAllowed(_("Many pictures are being sent just now. Try again in a minute."))
            time.sleep(0.05)
        try:
            yield
        finally:
            locks.unlock(lock)


def _decode(original: IO[bytes], webp: IO[bytes], options: list[str]) -> int:
    """Runs the decoder and watches its memory, which is the one way to cap it that works on every system."""
    caps = [f"--memory={MAX_MEMORY}", f"--seconds={2 * MAX_SECONDS}"]
    command = [sys.executable, "-P", picture_decoder.__file__, *caps, *options]
    stop_at = time.monotonic() + MAX_SECONDS
    with subprocess.Popen(command, stdin=original, stdout=webp) as decoder:
        while decoder.poll() is None:
            with suppress(psutil.NoSuchProcess):
                started = psutil.Process(decoder.pid)
                # On Windows a virtual environment's Python starts the real one as its child.
                processes = [*started.children(), started] if sys.platform == "win32" else [started]
                if time.monotonic() > stop_at or sum(each.memory_info().rss for each in processes) > MAX_MEMORY:
                    for each in processes:
                        each.kill()
                    return Outcome.TOO_HEAVY
            time.sleep(0.01)
        return decoder.returncode


def _refusal(outcome: int) -> NotAllowed:
    if outcome == Outcome.TOO_LARGE:
        return NotAllowed(_("This picture is too large. The limit is 15 MB and 50 megapixels."))
    if outcome == Outcome.TOO_HEAVY:
        return NotAllowed(_("This picture takes too much memory or time to read. Send a smaller one, or a JPEG."))
    return NotAllowed(_("This file is not a picture that we can read. Use JPEG, PNG, GIF or WebP."))
