"""Compiles the translations, so that nobody needs gettext, and packs the top-level folders into the wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOP_LEVEL_FOLDERS = ("templates", "static", "locale")


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "locale").rglob("*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po))
        # Not in an editable install, where a copy would shadow the checkout's own `werewolf` package.
        if version != "editable":
            build_data["force_include"] |= {folder: f"werewolf/{folder}" for folder in TOP_LEVEL_FOLDERS}
