"""A player's own record."""

from fastapi import APIRouter

router = APIRouter(include_in_schema=False)
