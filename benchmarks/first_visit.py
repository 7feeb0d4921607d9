"""Measures what a browser with an empty cache has to fetch for a page."""

import gzip
import re
from collections.abc import Awaitable, Callable
from urllib.parse import urljoin

NAMED_FILES = re.compile(rb"""(?:(?:href|src)="(?=/static/)|url\(["']?|(?:import|from) ["'])([\w./-]+\.\w+)""")


async def weigh(path: str, fetch: Callable[[str], Awaitable[bytes]]) -> dict[str, int]:
    """Returns the gzipped size of the page and of every static file that it leads to, needed or not."""
    sizes, wanted = {}, [path]
    while wanted:
        if (path := wanted.pop()) not in sizes:
            content = await fetch(path)
            content = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
            sizes[path] = min(len(content), len(gzip.compress(content, 5)))
            if not (".min." in path or path.endswith(".svg")):
                wanted += [urljoin(path, name.decode()) for name in NAMED_FILES.findall(content)]
    return sizes
