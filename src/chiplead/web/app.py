"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from chiplead.room.room import Room
from chiplead.web import (
    address_pages,
    api,
    assets,
    coach_pages,
    home,
    host_pages,
    odds_pages,
    refusals,
    review_pages,
    table_pages,
    table_polling,
    tournament_api,
    tournament_feed,
    tournament_pages,
    tournament_setup,
)
from chiplead.web.guard import Guard
from chiplead.web.site import Site
from chiplead.web.socket import Sockets

# The Windows registry often says text/plain, and browsers then refuse to run a module.
mimetypes.add_type("text/javascript", ".js")


def create_app(room: Room, site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        room.open()
        yield
        await room.close()

    app = FastAPI(
        title="Chiplead",
        version=version("chiplead"),
        lifespan=lifespan,
        # The interactive docs would load scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    app.state.room, app.state.site = room, site
    for routes in (
        api,
        tournament_api,
        tournament_setup,
        home,
        table_pages,
        table_polling,
        odds_pages,
        coach_pages,
        review_pages,
        tournament_pages,
        tournament_feed,
        host_pages,
        address_pages,
    ):
        app.include_router(routes.router)
    for prefix in (assets.VERSIONED + "{version}", "/static"):
        app.mount(prefix, StaticFiles(directory=assets.FOLDER))
    refusals.install(app)
    return Guard(Sockets(app, room), app, site)
