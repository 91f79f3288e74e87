"""A progress bar on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    # Without a thread to refresh it, since workers may be forked from this process.
    with Progress(console=console, auto_refresh=False, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading cards", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total, refresh=True)
