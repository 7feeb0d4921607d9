"""Builds the wheel, installs it outside the checkout, and looks at the site that `werewolf serve` then runs."""

import re
import subprocess
import tempfile
import time
from pathlib import Path

import httpx


def install(folder: Path) -> Path:
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder], check=True)
    subprocess.run(["uv", "venv", "--quiet", folder / "venv"], check=True)
    wheel = next(folder.glob("*.whl"))
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", folder / "venv", wheel], check=True)
    return folder / "venv" / "bin" / "werewolf"


def look_at(site: httpx.Client) -> None:
    patience = time.monotonic() + 60
    while site.get("/healthz").status_code != 200:
        assert time.monotonic() < patience, "/healthz does not answer 200"
        time.sleep(0.2)
    for path in ("/", "/table/", "/accounts/login/"):
        page = site.get(path).raise_for_status().text
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert files, f"{path} links to no static file"
        for file in files:
            site.get(file).raise_for_status()
    for language in ("nl", "de", "pl"):
        page = site.get("/", headers={"Accept-Language": language}).text
        assert f'lang="{language}"' in page
        assert "Skip to the content" not in page, f"the wheel lacks the {language} translations"
    assert "Skip to the content" in site.get("/").text


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [install(Path(folder)), "serve", "--demo", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, env={}, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = next(found[1] for line in server.stdout if (found := re.search(r"running at (\S+)", line)))
                with httpx.Client(base_url=address, timeout=60, trust_env=False) as site:
                    look_at(site)
            finally:
                server.terminate()
    print("The wheel serves its pages, static files and translations.")


if __name__ == "__main__":
    main()
