"""Several people's pages in headless Chromium, on a server in a process of its own."""

import shutil

import psutil
import pytest

import tabletop_aids as ta
from tests.adapters.web.support import PATIENCE, RAFT, Page, Server, berlin

playwright = pytest.importorskip("playwright.sync_api")

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(BROWSER is None, reason="there is no chromium on PATH")

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Each reading of the clock is a second later, so that no tap counts as half of a double tap.
CLOCK = "let now = 0; Date.now = () => (now += 1000)"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=BROWSER, timeout=PATIENCE * 1000)
        yield browser
        browser.close()


@pytest.fixture
def phone(browser):
    """Open a link on a new phone. No script may fail, and the content policy may refuse nothing."""
    pages, faults = [], []

    def open_link(link):
        pages.append(page := browser.new_page(**PHONE))
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(CLOCK)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("request", lambda sent: link[-22:] in str(sent.headers) and faults.append(sent))
        page.goto(link)
        return page

    yield open_link
    for page in pages:
        page.close()
    assert faults == []


def shows(page, game, seat):
    page.wait_for_selector(f"[data-at='{game.revision(seat)}']")


def play(page, game, move):
    """Make a move on a page, and in the test's own copy of the game."""
    (seat,) = game.pending.seats
    shows(page, game, seat)
    page.fill("[name=line]", str(move))
    page.press("[name=line]", "Enter")
    game.play(move)
    shows(page, game, seat)


def test_two_players_play_on_through_a_sleep_and_a_crash(phone, tmp_path):
    game = berlin()
    with Server(tmp_path, "berlin", "--seed=7") as first:
        zhukov, koniev, tablet = (phone(first.links[n]) for n in ("zhukov", "koniev", "spectator"))
        assert ["Highway" in page.content() for page in (zhukov, koniev)] == [True, False]
        play(zhukov, game, "discard Highway")
        shows(koniev, game, "koniev")

        with koniev.expect_event("requestfailed"):  # it lets go of its connection
            koniev.evaluate(SET_HIDDEN, True)
        play(zhukov, game, "pass")
        shows(tablet, game, None)
        assert game.revision("koniev") not in koniev.content()
        koniev.evaluate(SET_HIDDEN, False)
        shows(koniev, game, "koniev")
    zhukov.get_by_text("cannot be reached").wait_for()
    with Server(tmp_path, "--port", first.port):
        zhukov.get_by_text("cannot be reached").wait_for(state="hidden")
        play(koniev, game, game.legal_actions()[0])
        shows(zhukov, game, "zhukov")
        shows(tablet, game, None)
    assert ta.load_game(tmp_path / "berlin-1.json").log == game.log


def test_the_host_starts_a_game_of_raft_and_puts_it_away(phone, tmp_path):
    with Server(tmp_path, "--ruleset", RAFT) as server:
        host = phone(server.links["host"])
        raft = host.locator("main > details", has=host.locator("[name=ruleset][value=raft]"))
        raft.get_by_text("Raft", exact=True).tap()
        for seat in raft.locator("select[name^=seat]").all():
            seat.select_option("random")
        raft.get_by_role("button", name="Start").tap()
        host.get_by_text("for a person to play").wait_for()
        raft.locator("select").first.select_option("human")
        with host.expect_event("load"):
            raft.get_by_role("button", name="Start").tap()
        host.locator("figure img").first.evaluate("(code) => code.decode()")
        assert host.evaluate("document.documentElement.scrollWidth") == 390

        player = phone(host.locator("figure a").first.get_attribute("href"))
        player.locator(".ta-hand").wait_for()
        host.on("dialog", lambda dialog: dialog.accept())
        host.get_by_role("button", name="Put this game away").tap()
        player.get_by_text("This link leads to no game").wait_for()
        assert player.locator(".ta-hand").count() == 0


def test_the_hosts_page_follows_the_turn_and_the_score(phone, server):
    table = server.open(ta.Game(ta.ruleset("ainsworth")(), seed=1))
    game = table.saved()
    line = phone(server.links["host"]).locator(f"[data-game='{table.key}'] > summary")
    assert "Bocage, turn 1" in line.inner_text()
    while not (score := game.view().player("axis").score):
        (seat,), move = game.pending.seats, game.legal_actions()[0]
        table[seat].send("play", move=str(move)).send("confirm")
        game = table.saved()
    line.get_by_text(f"{score}/28").first.wait_for()
    assert f"turn {game.view().turn}" in line.inner_text()


@pytest.mark.parametrize("size", [(360, 640), (640, 300)])
def test_a_table_is_drawn_once_and_a_shot_takes_a_few_taps(phone, tmp_path, size):
    def tap(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).tap()

    def says(words):
        playwright.expect(page.get_by_text(words).last).to_be_in_viewport(timeout=PATIENCE * 1000)

    with Server(tmp_path, "combat-cards", "--aids") as server:
        page = phone(server.links["aids"])
        page.set_viewport_size({"width": size[0], "height": size[1]})
        tap("2,0", "house", "5,0", "Sight", "0,0", "5,0")
        says("because of the woods at (2, 0). The distance is 5 squares")
        page.reload()
        tap("3,0", "5,0", "Shot")
        page.get_by_label("Attack", exact=True).select_option("very heavy")
        page.get_by_label("Protection", exact=True).select_option("light")
        page.get_by_label("Range", exact=True).fill("4")
        tap("4,1", "5,0")  # what was typed counts, although it was never sent
        says("A distance of 1 is within the range of 4")
        says("Big Guns adds one level, for very heavy (5) against moderate (3)")
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_page_comes_back_when_its_seat_does(phone, server):
    table = server.open(berlin())
    pages = [phone(table.links["koniev"])]
    server.host.request(body={"do": "seat", "game": table.key, "seat koniev": "greedy"})
    pages[0].get_by_text("A bot has this seat").wait_for()
    assert pages[0].locator(".ta-hand").count() == 0
    pages.append(phone(table.links["koniev"]))
    server.host.request(body={"do": "seat", "game": table.key})
    for page in pages:
        shows(page, berlin(), "koniev")
        assert page.locator("#problem").inner_text() == ""


def test_a_page_says_when_the_server_is_silent_and_stays_covered_after_a_restart(phone, tmp_path):
    with Server(tmp_path, "berlin", "--seed=7") as first:
        page = phone(first.links["zhukov"])
        page.get_by_role("button", name="Cover").tap()
        page.get_by_text("Your hand is covered").wait_for()
        psutil.Process(first.process.pid).suspend()
        page.get_by_text("cannot be reached").wait_for()
    with Server(tmp_path, "--port", first.port):
        page.get_by_text("cannot be reached").wait_for(state="hidden")
        Page(first.links["zhukov"]).send("play", move="discard Highway")
        page.get_by_text("discards Highway").first.wait_for(state="attached")
        assert "Soviet Momentum" not in page.content()
