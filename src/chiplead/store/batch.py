"""What is handed to the writer."""

from typing import Any, TypeAlias

from sqlalchemy import ClauseElement

# Statements that are stored together or not at all. Their order must not matter.
Batch: TypeAlias = list[tuple[ClauseElement, dict[str, Any]]]
