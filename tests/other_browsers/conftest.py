"""WebKit and Firefox, each in a narrow window on a virtual screen."""

import os
import shutil
from contextlib import closing, contextmanager

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver

from chiplead.web.app import create_app
from tests.other_browsers.visitor import PATIENCE_SECONDS, Visitor, eventually
from tests.other_browsers.watch import watched
from tests.support import harness

# WebKit's window goes no narrower. The height is that of a page on an iPhone 13.
PAGE = {"width": 447, "height": 664}
# Firefox calls its maker's servers unless it can find none. The room's address needs no look-up.
FIREFOX_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}
# A virtual screen has only Mesa's software OpenGL, in which WebKit's pages now and then crash.
WEBKIT_WITHOUT_OPENGL = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}


def page_size(driver):
    return driver.execute_script("return {width: innerWidth, height: innerHeight}")


def program(name, package):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH: install {package}", pytrace=False)


def fit_window(driver):
    """Fails until the page has its size: a new window takes a moment to lay out its toolbar."""
    if (page := page_size(driver)) != PAGE:
        toolbar = driver.get_window_size()["height"] - page["height"]
        driver.set_window_size(PAGE["width"], PAGE["height"] + toolbar)
    assert page == PAGE


@contextmanager
def webkit():
    path = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
    # Without OpenGL, WebKit never answers a request for a picture.
    drawing = {} if os.environ.get("SCREENSHOTS") else WEBKIT_WITHOUT_OPENGL
    service = webdriver.WebKitGTKService(path, env=os.environ | drawing)
    with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
        # Selenium would wait for ever on a WebKit that hangs.
        driver.command_executor.client_config.timeout = PATIENCE_SECONDS
        eventually(lambda: fit_window(driver))
        yield driver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "Debian's firefox-esr")
    options.enable_bidi = True  # for a page narrower than the window can be
    for name, value in FIREFOX_OFFLINE.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver", "conda-forge's geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=PAGE)
        yield driver


@pytest.fixture(scope="package")
def screen():
    program("Xvfb", "Debian's xvfb")
    with Display(size=(1280, 1024)):
        yield


@pytest.fixture
def room(database, monkeypatch):
    monkeypatch.setattr(harness, "create_app", lambda room, site: watched(create_app(room, site)))
    with closing(harness.LiveRoom(database)) as room:
        yield room


@pytest.fixture(params=[webkit, firefox])
def visitor(request, screen, room, monkeypatch):
    """Someone new to the room. The test fails if any of their pages logs or throws an error."""
    # Selenium must neither download a driver nor send statistics.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with request.param() as driver:
        visitor = Visitor(driver, room.url, request.param.__name__)
        visitor.open("/")
        yield visitor
        assert page_size(driver) == PAGE
        assert visitor.errors() == []
