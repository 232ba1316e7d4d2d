"""A player's devices and name."""

from fastapi import APIRouter

router = APIRouter(include_in_schema=False)
