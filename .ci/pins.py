"""Checks that pyproject.toml pins every package in use. With --upgrade, pins the newest that fit instead."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

PROJECT = Path("pyproject.toml")
PINS = re.compile(r"^constraint-dependencies = \[\n.*?^\]", re.MULTILINE | re.DOTALL)
EXPORT = ["uv", "export", "-q", "--all-groups", "--no-hashes", "--no-annotate", "--no-header", "--no-emit-project"]


def resolved(*options: str) -> list[str]:
    return subprocess.run([*EXPORT, *options], check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def write(pins: list[str]) -> None:
    lines = "".join(f'    "{pin}",\n' for pin in pins)
    PROJECT.write_text(PINS.sub(f"constraint-dependencies = [\n{lines}]", PROJECT.read_text()))


def versions(pins: list[str]) -> set[str]:
    return {pin.split()[0] for pin in pins}


if __name__ == "__main__":
    if sys.argv[1:] == ["--upgrade"]:
        write([])
        write(resolved("--upgrade"))
    pinned = tomllib.loads(PROJECT.read_text())["tool"]["uv"]["constraint-dependencies"]
    if loose := versions(resolved()) - versions(pinned):
        sys.exit(f"Add to constraint-dependencies in pyproject.toml: {', '.join(sorted(loose))}")
