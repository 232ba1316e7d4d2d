"""The public route for a player's own record."""

from fastapi import APIRouter

from chiplead.web.api import shapes

router = APIRouter(prefix="/api", responses=shapes.REFUSALS)
