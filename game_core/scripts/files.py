"""Parses a file's bytes into JSON values: one, laid out in any way, or one a line."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from game_core.scripts.script import ScriptError, shown

BLANK = re.compile(r"[\s\ufeff]*")  # files that were joined keep a byte order mark each


def json_values(content: bytes) -> Iterator[tuple[int, Any]]:
    """Each value with the line on which it starts."""
    text = re.sub(r"\r\n?", "\n", _decoded(content))
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    position, counted, line = 0, 0, 1
    while (blank := BLANK.match(text, position)) and (position := blank.end()) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            within = f" (in what starts on line {line})" if error.lineno != line else ""
            raise ScriptError(f"line {error.lineno}, column {error.colno}: broken JSON{within}: {error.msg}") from None
        except ScriptError as error:
            raise ScriptError(f"line {line}: {error}") from None
        except (RecursionError, ValueError):
            raise ScriptError(f"line {line}: broken JSON: nested too deeply, or a number is too long") from None
        yield line, value


def _decoded(content: bytes) -> str:
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ScriptError(f"line {line}: this is not {encoding.upper()} text; save the file as UTF-8") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ScriptError(f"{shown(key)} is listed twice")
    return values
