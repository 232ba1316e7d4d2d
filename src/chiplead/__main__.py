"""Where the command starts. It takes charge of Ctrl-C before it loads anything else."""

import os
import signal
import sys

_INTERRUPTED = 130


def _stop_at_once(*_: object) -> None:
    os._exit(_INTERRUPTED)


def _unwind(*_: object) -> None:
    """The first Ctrl-C lets the command tidy up, and a second does not wait for that."""
    signal.signal(signal.SIGINT, _stop_at_once)
    raise KeyboardInterrupt


def _unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Inside a finaliser or a compiler's callback, Python would print the interruption and carry on."""
    if lost.exc_type is KeyboardInterrupt:
        _stop_at_once()
    sys.__unraisablehook__(lost)


def main() -> None:
    # A job in the background is started deaf to Ctrl-C, and stays so.
    if heeded := signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        sys.unraisablehook = _unraisable
        signal.signal(signal.SIGINT, _unwind)
    try:
        from chiplead import cli

        cli.main()
    except (KeyboardInterrupt, Exception):
        # A library that is interrupted as it loads may raise an error of its own instead.
        if signal.getsignal(signal.SIGINT) is not _stop_at_once:
            raise
        sys.exit(_INTERRUPTED)
    finally:
        if heeded:
            signal.signal(signal.SIGINT, _stop_at_once)


if __name__ == "__main__":
    main()
