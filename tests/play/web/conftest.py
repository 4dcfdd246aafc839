import pytest

from tests.browser import browser as browser
from tests.play.web.servers import Browsers, Server
from tests.play.web.specs import OWN_GAMES

BUNDLED = ("kuhn_poker", "tic_tac_toe", "goofspiel", "fruit_spy", "fruit_ninja", "coup", "six_nimmt", "honey_valley")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For the tests that leave it running. Each opens tables of its own."""
    folder = tmp_path_factory.mktemp("server")
    for name, text in OWN_GAMES.items():
        (folder / name).write_text(text, encoding="utf-8")
    started = Server(folder, *BUNDLED, *OWN_GAMES)
    yield started
    started.stop()


@pytest.fixture(autouse=True)
def close_guests(request):
    """Or bots would go on playing for them."""
    yield
    if "server" in request.fixturenames:
        request.node.funcargs["server"].close_guests()


@pytest.fixture
def serve(tmp_path):
    """Starts a server in the test's folder. None may show a traceback."""
    servers = []

    def serve(*games, **limits):
        servers.append(Server(tmp_path, *games, **limits))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture
def browsers(browser, serve):
    """They close before any server of the test's does."""
    opened = Browsers(browser)
    yield opened
    opened.close()
    assert not opened.complaints
