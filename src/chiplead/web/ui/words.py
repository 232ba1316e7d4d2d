"""The catalogue as templates and scripts use it."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from markupsafe import Markup, escape

from chiplead import text
from chiplead.coach.advice import percent, points
from chiplead.core.actions import verb_name
from chiplead.core.chips import show, show_signed
from chiplead.core.json import dumps
from chiplead.text import Message
from chiplead.text.language import Language
from chiplead.text.message import write
from chiplead.web.ui.user_agent import device_name

# The only markup that a message can hold. A value with a tag's name gives that tag its attributes.
_TAG = re.compile(r"&lt;(/?(?:a|bdi|code|em|kbd|span|strong))&gt;")
_TAG_OR_PLACE = re.compile(r"<(\w+)>|\{(\w+)\}")


@cache
def _as_markup(pattern: str) -> str:
    return _TAG.sub(r"<\1>", str(escape(pattern)))


def _render(message: Message, values: Mapping[str, Any], language: Language) -> Markup:
    def fill(found: re.Match[str]) -> str:
        tag, place = found.groups()
        if (tag or place) not in values:
            return found[0]
        if tag:
            attributes = (Markup(' {}="{}"').format(*each) for each in values[tag].items())
            return f"<{tag}{''.join(attributes)}>"
        value = values[place]
        return value if isinstance(value, Markup) else escape(write(value, language))

    return Markup(_TAG_OR_PLACE.sub(fill, _as_markup(message.pattern(language))))


def functions(language: Language) -> dict[str, Callable[..., str]]:
    """They take what their namesakes in `chiplead.text` take, and give markup in the language."""
    return {
        "msg": lambda english, /, **values: _render(text.msg(english), values, language),
        "msg_in": lambda context, english, /, **values: _render(
            text.msg_in(context, english), values, language
        ),
        "plural": lambda one, many, n, /, **values: _render(
            text.plural(one, many, n), {"n": n, **values}, language
        ),
        "points": lambda share: write(points(float(share)), language),
        "device_name": lambda kind: write(device_name(kind or ""), language),
    }


def filters(language: Language) -> dict[str, Callable[..., str]]:
    """They give finished text, so that a template can join it to other text."""

    def written(function: Callable[..., str]) -> Callable[..., str]:
        return lambda *values: write(function(*values), language)

    def capitalize(words: str) -> str:
        words = words if isinstance(words, Markup) else write(words, language)
        return words[:1].upper() + words[1:]

    return {
        "chips": written(show),
        "signed": written(show_signed),
        "decimals": written(text.number),
        "percent": written(lambda share, decimals=0: text.number(float(share), decimals, percent=True)),
        "chance": written(percent),
        "ordinal": written(text.ordinal),
        "listed": written(text.listed),
        "verb": written(verb_name),
        "capitalize": capitalize,
        "english": str,
        "with_markup": lambda message, **markup: _render(message, {**message.values, **markup}, language),
        "bdi": lambda name: Markup("<bdi>{}</bdi>").format(write(name, language)),
        "json": lambda value: dumps(value, language),
    }
