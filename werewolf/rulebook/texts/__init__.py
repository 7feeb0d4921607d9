"""Texts that are written anew in each language instead of translated: stories, aliases and the lines of bots."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / language / f"{name}.toml").read_text(encoding="utf-8"))
