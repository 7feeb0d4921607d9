"""Collects and serves the static files, with Django's manifest storage and ServeStatic."""

import re
import zlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from werewolf.operations import data_folder

HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"
VERSION_1_PREFIX = re.compile(r"^/static/[0-9a-f]{10}/")
RENAMED = {"/static/moderation/bench.css": "/static/moderation/moderation.css"}
UNUSED = ["django_htmx/ext/*"]  # They import files that the package does not hold.


class ManifestStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def url(self, name: str, force: bool = False) -> str:
        """Returns the hashed address, or the plain one while nothing is collected, so that pages need no build step."""
        return str(super().url(name, force) if self.hashed_files else self.base_url + name)


def collect() -> None:
    """Rebuilds the static folder if its sources have changed. Else it stays: another process may be serving it."""
    data_folder.prepare(settings.DATA_DIR)
    stamp, sources = settings.DATA_DIR / ".static-sources", _fingerprint()
    if _is_collected() and stamp.exists() and stamp.read_text() == sources:
        return
    stamp.unlink(missing_ok=True)
    # Cleared first, since the files of a new version can be older than the copies of the last.
    call_command("collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED, verbosity=0)
    stamp.write_text(sources)


def _is_collected() -> bool:
    return bool((settings.STATIC_ROOT / ManifestStorage.manifest_name).exists())


def _fingerprint() -> str:
    files = {name: Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list(UNUSED)}
    digests = [(name, zlib.crc32(file.read_bytes())) for name, file in sorted(files.items())]
    return str(zlib.crc32(repr(digests).encode()))


def serve_before(application: Any) -> Any:
    """Wraps an ASGI application in one that answers the requests for static files."""
    if not _is_collected():
        collect()
    files = ServeStaticASGI(
        application, settings.STATIC_ROOT, settings.STATIC_URL, allow_all_origins=False, immutable_file_test=HASHED_NAME
    )

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            path = VERSION_1_PREFIX.sub(settings.STATIC_URL, scope["path"])
            scope = scope | {"path": RENAMED.get(path, path)}
        await files(scope, receive, send)

    return serve
