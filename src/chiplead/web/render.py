"""Pages and fragments from templates."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from chiplead.core.chips import show, show_signed
from chiplead.tournament.ranking import ordinal
from chiplead.web.site import site_of

if TYPE_CHECKING:
    from jinja2 import Environment


def qr_code(url: str) -> Markup:
    import segno

    code = segno.make(url, error="m")
    return Markup(
        code.svg_inline(omitsize=True, border=3, dark="#0c1613", light="#fff", title="QR code of the link")
    )


def percent(share: float, decimals: int = 0) -> str:
    return f"{float(share):.{decimals}%}"


@cache
def _templates() -> "Environment":
    # Loaded at the first page, to keep the start quick.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "chips": show,
        "signed": show_signed,
        "qr_code": qr_code,
        "ordinal": ordinal,
        "percent": percent,
    }
    return templates


def page(request: Request, template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    text = _templates().get_template(template).render(site=site_of(request), **values)
    return HTMLResponse(text.encode("utf-8", "replace"), status)
