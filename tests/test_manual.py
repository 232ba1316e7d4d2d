"""The manual names everything that is public, and its examples run."""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from chiplead import BlackjackRules, RedDogRules
from chiplead.cli import app
from chiplead.room import limits
from chiplead.tournament.settings import TournamentSettings
from tests.support.command import chiplead

ROOT = Path(__file__).parents[1]
PAGES = {file.stem: file.read_text("utf-8") for file in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
MANUAL = "\n".join(PAGES.values())
SETTINGS = {name for kind in (BlackjackRules, RedDogRules, TournamentSettings) for name in kind.described()}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def commands(group=None, path=()):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        yield from (
            commands(command, (*path, name)) if hasattr(command, "commands") else [((*path, name), command)]
        )


def test_every_setting_is_in_the_rules():
    assert {name for name in SETTINGS if f"`{name}`" not in PAGES["rules"]} == set()


@pytest.mark.parametrize(
    ("path", "command"), list(commands()), ids=lambda each: " ".join(each) if isinstance(each, tuple) else ""
)
def test_every_command_and_option_is_documented_and_has_an_example(path, command):
    assert f"chiplead {' '.join(path)}" in MANUAL
    flags = [
        each.opts[0] for each in command.params if each.opts[0].startswith("--") and each.name not in SETTINGS
    ]
    assert [flag for flag in flags if not re.search(rf"{flag}\b", MANUAL)] == []
    assert f"Example: chiplead {' '.join(path)}" in chiplead(*path, "--help").out


@pytest.mark.parametrize(
    "module", ["chiplead", *(f"chiplead.{name}" for name in ("odds", "simulation", "coach", "arena"))]
)
def test_every_public_name_is_listed(module):
    section = re.search(rf"### `{module}`\n(.*?)\n##", PAGES["api"], re.DOTALL)[1]
    assert [
        name for name in importlib.import_module(module).__all__ if not re.search(rf"`{name}\b", section)
    ] == []


def test_every_route_is_listed(room):
    for path, methods in room.player("Ann").get("/openapi.json")["paths"].items():
        for method in methods:
            assert f"{method.upper()} {re.sub('{.*?}', '{id}', path)}`" in PAGES["api"]


def test_every_limit_is_stated():
    table = PAGES["hosting"].partition("## Limits")[2].partition("\n## ")[0]
    constants = {name: limit for name, limit in vars(limits).items() if name.isupper()}
    assert constants
    for name, limit in constants.items():
        for figure in limit[:2] if isinstance(limit, limits.Rate) else [limit]:
            assert re.search(rf"(?<![\d,]){figure:,}(?![\d,]\d)", table), name


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
            file = (ROOT if page == "README" else ROOT / "docs") / (target or f"{page}.md")
            assert file.exists(), target
            if anchor:
                assert f"# {anchor.replace('-', ' ')}\n" in file.read_text("utf-8").lower(), anchor


@pytest.mark.parametrize("code", blocks("api", "python"))
def test_an_example_prints_what_it_says(code, capsys):
    exec(code, {"__name__": "__main__"})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


def test_the_sample_files_work(tmp_path):
    for page, language, command in [
        ("records", "json", ["replay"]),
        ("coach", "json", ["coach"]),
        ("odds", "toml", ["simulate", "--rounds", "1k", "--counting"]),
    ]:
        (file := tmp_path / "sample").write_text(blocks(page, language)[0])
        assert json.loads(chiplead(*command, file, "--json").out)


@pytest.mark.slow
def test_help_and_the_rules_load_nothing_heavy():
    code = "import sys, chiplead.cli; assert not {'numba', 'numpy', 'fastapi', 'sqlalchemy'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)
