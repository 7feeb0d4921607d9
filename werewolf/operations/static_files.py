"""Static files are served under a prefix that changes with their content, so that a browser may keep them for good.

One prefix for all of them lets style sheets and ES modules refer to each other as they are, with no build step.
"""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic.compress import Compressor

from werewolf.operations import data_folder


@cache
def _sources() -> dict[str, Path]:
    found = [(name, storage) for finder in finders.get_finders() for name, storage in finder.list([])]
    return {Path(name).as_posix(): Path(storage.path(name)) for name, storage in reversed(found)}


@cache
def versioned_prefix() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_sources().items()):
        digest.update(name.encode() + path.read_bytes())
    return f"{settings.STATIC_URL}{digest.hexdigest()[:10]}/"


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(base_url=versioned_prefix())


def publish() -> Path:
    """The folder with this version's files and their compressed twins, filled if it is new."""
    folder: Path = settings.DATA_DIR / "static" / Path(versioned_prefix()).name
    if folder.exists():
        return folder
    data_folder.prepare(settings.DATA_DIR)
    folder.parent.mkdir(exist_ok=True)
    for older in folder.parent.glob("[0-9a-f]" * 10):
        if older != folder:
            shutil.rmtree(older, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    compressor = Compressor(quiet=True)
    for name, source in _sources().items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, draft / name)
        if compressor.should_compress(name):
            compressor.compress(draft / name)
    with suppress(OSError):  # Another process was first.
        draft.rename(folder)
    shutil.rmtree(draft, ignore_errors=True)
    return folder
