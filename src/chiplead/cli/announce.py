"""What the terminal says once the room is open."""

import sys
import threading
import webbrowser

# From the fixed part of the palette: a terminal's theme changes the first sixteen colours.
_BLACK, _WHITE = "color(16)", "color(231)"
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_MARGIN = 4


def announce(here: str, friends: str | None, *, lan: bool, public: bool, browser: bool) -> None:
    print(f"Chiplead is open at {here}")
    if friends:
        print(f"Friends can join at {friends}", flush=True)
        # A service's log has nobody in front of it to scan a code.
        if sys.stdout.isatty() or (lan and not public):
            _help_phones(friends, public=public)
    elif lan:
        print("This machine has no address on a network, so phones cannot reach it yet.")
    else:
        print("Only this computer can reach it. Start with --lan to let phones on your network in.")
    sys.stdout.flush()
    if browser:
        # A text browser would hold up the room until it is closed.
        threading.Thread(target=webbrowser.open, args=(here,)).start()


def _help_phones(url: str, *, public: bool) -> None:
    _print_qr_code(url)
    print("Scan it with the camera app: the scanner in an iPhone's Control Centre forgets the player.")
    if not public:
        print("If phones cannot get in, check their Wi-Fi, and let Python through this computer's firewall.")


def _print_qr_code(url: str) -> None:
    import segno
    from rich.console import Console
    from rich.text import Text

    # Phones' cameras do not read Micro QR.
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=_MARGIN)]
    # The colours are the code, so no setting may turn them off.
    console = Console(color_system="256", force_terminal=True, no_color=False, soft_wrap=True)
    if console.options.ascii_only:
        for row in rows:
            console.print(Text.assemble(*(("  ", f"on {_BLACK if dark else _WHITE}") for dark in row)))
        return
    rows.append(rows[0])  # one more of the margin makes their number even
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        console.print(Text(line, f"{_BLACK} on {_WHITE}"))
