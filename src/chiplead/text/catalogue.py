"""The translations. Each is one file, `languages/CODE.po`, which is read when somebody first asks for it."""

from functools import cache
from pathlib import Path

from chiplead.text.language import ENGLISH, Language

FOLDER = Path(__file__).with_name("languages")
TEMPLATE = FOLDER / "messages.pot"


@cache
def files() -> dict[str, Path]:
    """By each language's code, in lower case."""
    return {file.stem.replace("_", "-").lower(): file for file in FOLDER.glob("*.po")}


def find_language(tag: str) -> Language | None:
    """A tag like "de-AT" falls back on "de", and then on German from any other country."""
    language = tag.lower().partition("-")[0]
    regional = sorted(code for code in files() if code.startswith(f"{language}-"))
    for code in (tag.lower(), language, *regional):
        if code in files():
            return _translation(files()[code])
        if code == ENGLISH.code:
            return ENGLISH
    return None


@cache
def _translation(file: Path) -> Language:
    from chiplead.text.translation import Translation  # Babel is slow to load, and English needs none of it.

    return Translation(file, TEMPLATE)


def language_names() -> dict[str, str]:
    """By its code, each language's name for itself, English first."""
    others = {file.stem.replace("_", "-"): _own_name(file.stem) for file in sorted(files().values())}
    return {ENGLISH.code: "English", **others}


@cache
def _own_name(locale: str) -> str:
    from babel import Locale

    name = Locale.parse(locale).display_name or locale
    return name[:1].upper() + name[1:]
