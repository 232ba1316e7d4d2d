"""Install the wheel far from the checkout, and use it there. `--from-git` installs the last commit."""

import http.cookiejar
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STATIC = ROOT / "src" / "chiplead" / "web" / "static"


def install(folder: Path) -> Path:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip, source = (
        [programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"],
        f"git+{ROOT.as_uri()}",
    )
    if "--from-git" not in sys.argv:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([*pip, "install", source], check=True)
    assert list((folder / "venv").rglob("chiplead/py.typed"))
    return programs / "chiplead"


def visit_every_page(url: str) -> None:
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    browser = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))

    def go(path: str, body: bytes | None = None, **headers: str) -> tuple[str, str]:
        with browser.open(urllib.request.Request(url + path, body, headers), timeout=300) as reply:
            return reply.url.removeprefix(url), reply.read().decode()

    position = "chips1=1100&bet1=200&chips2=1000"
    pages = ["/", "/join", "/openapi.json", "/new/blackjack", "/new/red-dog", "/new/tournament"]
    pages += [f"/coach?{position}", f"/coach/advice?{position}", "/drill", "/drill/1/hand"]
    pages += [f"/static/{file.relative_to(STATIC).as_posix()}" for file in STATIC.rglob("*.*")]
    for game in ("red-dog", "blackjack", "tournament"):
        table, text = go(f"/play/{game}", b"")
        pages += [table + page for page in ("", "/rules", "/strategy", "/history", "/invite", "/people")]
        while not go(f"/api{table}/records")[1]:
            decision = json.loads(go(f"/api{table}")[1])["decision"]
            action = next(
                each
                for each in ("bet 5", "decline", "stand", "stay")
                if each.split()[0] in decision["actions"]
            )
            answer = json.dumps({"decision": decision["id"], "action": action}).encode()
            go(f"/api{table}/actions", answer, **{"Content-Type": "application/json"})
    tournament = "/tournaments/" + re.search(r'data-tournament="(\w+)"', text)[1]
    pages += [tournament + page for page in ("/host", "/screen", "/standings", "/results.csv")]
    for page in pages:
        assert go(page)[1], page


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        chiplead = install(folder := Path(name))

        def run(*arguments: str, typed: str = "") -> subprocess.CompletedProcess[str]:
            return subprocess.run(
                [chiplead, *arguments], cwd=folder, input=typed, capture_output=True, text=True
            )

        run("play", "blackjack", "--save", "rounds.jsonl", typed="10\nn\ns\n" * 3).check_returncode()
        run("verify", "rounds.jsonl").check_returncode()
        run("simulate", "--rounds", "1M", "--counting", "example").check_returncode()
        assert "pip install matplotlib" in run("simulate", "--plot", "plot.png").stderr
        assert "pip install 'psycopg" in run("serve", "--port", "0", "--db", "postgresql:///cards").stderr
        serve = [chiplead, "serve", "--no-browser", "--port", "0", "--db", "sqlite:///room.sqlite3"]
        with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as room:
            try:
                visit_every_page(room.stdout.readline().split()[-1])
            finally:
                room.terminate()
    print("The installed package serves every page, and plays.")


if __name__ == "__main__":
    main()
