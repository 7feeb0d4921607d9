"""Checks that the site installs without a compiler on every system and Python version that it supports."""

import subprocess
import sys

PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
ONLY_WHEELS = ["--quiet", "--dry-run", "--no-build", "--reinstall"]
# With the tests' packages, which `uv run` installs too.
SYNC = ["uv", "sync", *ONLY_WHEELS, "--all-extras", "--no-install-project"]
# `uv sync` plans only for an interpreter that is installed. This plans the same locked packages for any version.
EXPORT = ["uv", "export", "--quiet", "--all-extras", "--no-hashes", "--no-emit-project"]
INSTALL = ["uv", "pip", "install", *ONLY_WHEELS, "--no-deps", "--requirements", "-"]

if __name__ == "__main__":
    locked = subprocess.run(EXPORT, check=True, stdout=subprocess.PIPE).stdout
    failed = []
    for platform in PLATFORMS:
        if subprocess.run([*SYNC, "--python-platform", platform]).returncode:
            failed.append(platform)
        for python in PYTHONS:
            command = [*INSTALL, "--python-platform", platform, "--python-version", python]
            if subprocess.run(command, input=locked).returncode:
                failed.append(f"{platform} with Python {python}")
    if failed:
        sys.exit(f"A package has no wheel for: {', '.join(failed)}")
