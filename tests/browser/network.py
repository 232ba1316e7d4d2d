"""A page's line to the room, with the faults that phones meet."""

from contextlib import contextmanager

from playwright.sync_api import Page


class Sockets:
    """Set `state` to "open", "refused", "hanging" (never a word) or "deaf" (words are lost)."""

    def __init__(self, page: Page, state: str = "open") -> None:
        self.state = state
        self.said: list[str] = []
        self.heard: list[str] = []
        self._lines = []
        page.route_web_socket(lambda _: True, self._relay)

    def cut(self) -> None:
        self._lines[-1].close()

    def _relay(self, line) -> None:
        if self.state == "refused":
            # Closing from within this handler would wait for itself.
            line.connect_to_server().on_message(lambda _: line.close())
        elif self.state != "hanging":
            room = line.connect_to_server()
            line.on_message(lambda text: self._pass_on(room, text))
            room.on_message(lambda text: self._pass_back(line, text))
            self._lines.append(line)

    def _pass_on(self, room, text: str) -> None:
        self.said.append(text)
        if self.state != "deaf":
            room.send(text)

    def _pass_back(self, line, text: str) -> None:
        self.heard.append(text)
        if self.state != "deaf":
            line.send(text)


@contextmanager
def stopped(room):
    room.stop()
    try:
        yield
    finally:
        room.start()


def tap_twice(page: Page, button) -> None:
    """Two taps on one spot, whatever lies there by the second."""
    button.hover()
    box = button.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def posts_of(page: Page) -> list[str]:
    """The last word of the address of each POST from now on."""
    posts = []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url.rpartition("/")[2]))
    return posts


def wait_until(page: Page, condition) -> None:
    """Playwright hears of requests and sockets only while it is being called."""
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("it never happened")
