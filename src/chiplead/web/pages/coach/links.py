"""Links into the editor."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from chiplead.web.pages.coach.position_form import query_of


def editor_url(position: Mapping[str, Any], opponents: str = "expert", chosen: str | None = None) -> str:
    """The editor at this position. It marks the action `chosen`, such as "bet 200", among the figures."""
    mark = f"&{urlencode({'chosen': chosen})}" if chosen else ""
    return f"/coach?{query_of(position, opponents)}{mark}"
