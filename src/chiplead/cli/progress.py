"""A progress bar for long commands. It shows only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done so far."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4
    ) as bar:
        task = bar.add_task(f"{total:,} {things}", total=total)
        yield lambda done: bar.update(task, completed=done)
