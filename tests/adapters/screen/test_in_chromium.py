"""The play screen in headless Chromium, as `tabletop-aids serve` gives it on loopback."""

import importlib
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from functools import partial
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tabletop_aids.adapters.screen import asset
from tabletop_aids.room.seating import remember_bots
from tests.screens import hand, reporting_control, sit
from tests.support import ROOT
from tests.toys import Duel

playwright = pytest.importorskip("playwright.sync_api")
pytest.importorskip("uvicorn")

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(BROWSER is None, reason="there is no chromium on PATH")

PATIENCE = 60_000  # milliseconds for any one step: every wait ends as soon as it can
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"},
}
# Each game starts at a move of this kind, which is made by tapping things on the table.
TAPPED = {
    "ainsworth_ww2": "strike",
    "battle_of_berlin": "capture",
    "combat_cards_scenario": "move",
    "meeting_engagement_builder": "add",
    "surdu_skirmish": "declare",
}
# The tests move the page's clock, so that they need not wait out a double click.
CLOCK = "window.now = 0; Date.now = () => window.now"
FAULTS_OF_LAYOUT = """() => {
    const faults = [];
    const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
    for (const area of all("html, .ta-screen div, .ta-screen section")) {
        const scrolls = area.tagName === "HTML" || getComputedStyle(area).overflowX !== "visible";
        const wide = area.scrollWidth > area.clientWidth + 1;
        if (scrolls && wide) faults.push(`too wide: ${area.innerText}`);
    }
    for (const target of all(".ta-screen :is(button, input, [data-state]:not(svg *))")) {
        const { width, height } = target.getBoundingClientRect();
        if (Math.min(width, height) < 43.5) faults.push(`too small: ${target.innerText}`);
    }
    for (const part of all(".ta-table, .ta-hand, .ta-controls")) {
        const { top, bottom, height } = part.getBoundingClientRect();
        const least = part.matches(".ta-table") ? 120 : 60;
        const inSight = top >= 0 && bottom <= innerHeight + 1 && height >= least;
        if (!inSight) faults.push(`out of sight: ${part.className}`);
    }
    for (const button of all(".ta-tools button, .ta-moves :is(button, select):first-child")) {
        const { x, y, width, height } = button.getBoundingClientRect();
        const above = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!button.contains(above)) faults.push(`covered: ${button.innerText}`);
    }
    for (const each of all(".ta-screen :not(svg *), .ta-screen svg:has(desc) text")) {
        const hasText = [...each.childNodes].some((node) => node.nodeValue?.trim());
        const size = parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
        if (hasText && size < 10) faults.push(`too fine: ${each.textContent}`);
    }
    return faults;
}"""


def greedy_move(game, seat):
    return game.rules.bots()["greedy"](game.view(seat), game.legal_actions(seat), Random(1))


def position(name):
    """Play until the first seat's best move is of the kind to tap."""
    for seed in range(50):
        game = ta.Game(ta.ruleset(name)(), seed=seed)
        mine, other = game.rules.seats
        remember_bots(game, {other: "greedy"})
        while isinstance(ta.play_out(game, {other: "greedy"}), ta.Decision):
            if (move := greedy_move(game, mine)).tag == TAPPED[name]:
                return game
            game.play(move, seat=mine)
    raise AssertionError(f"greedy never makes that move in {name}")


def berlin():
    """Zhukov is to attack, with Highway, Soviet Momentum, Heavy Firepower and two more."""
    game = ta.Game(ta.ruleset("berlin")(), seed=7)
    game.play("discard Secure Bridgehead")
    return game


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=BROWSER, timeout=PATIENCE)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Serve each game once for each device, and give its save and its first seat's link."""
    folder = tmp_path_factory.mktemp("games")
    for name in TAPPED:
        game = position(name)
        for device in DEVICES:
            game.save(folder / f"{name}-{device}.json")
    command = [sys.executable, "-m", "tabletop_aids", "serve", "--folder", folder, "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = {}
            while (line := server.stdout.readline()) and not line.startswith("host:"):
                if ".json" in line:
                    save = folder / line.split()[0]
                    links[save.stem] = save, server.stdout.readline().split()[-1]
            yield links
        finally:
            server.kill()


class Person:
    """Somebody who uses a page by touch or with a mouse."""

    def __init__(self, browser, device):
        self.page, self.touches = browser.new_page(**DEVICES[device]), device == "phone"
        self.page.set_default_timeout(PATIENCE)
        self.page.add_init_script(CLOCK)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def act(self, gesture):
        """Do something a second after the last thing, and wait for the screen's answer."""
        handled = int(self.page.get_attribute(".ta-layout", "data-handled"))
        self.page.evaluate("window.now += 1000")
        gesture()
        self.page.wait_for_selector(f".ta-layout[data-handled='{handled + 1}']")

    def press(self, target):
        self.act(target.tap if self.touches else target.click)

    def choose(self, step):
        if step.get_attribute("type") == "button":
            return self.press(step)
        return self.act(lambda: step.locator("..").select_option(label=step.text_content()))

    def key(self, key):
        self.act(lambda: self.page.keyboard.press(key))

    def button(self, label):
        return self.page.locator(".ta-controls").get_by_role("button", name=label, exact=True)

    def move_button(self, move):
        message = json.dumps({"do": "play", "move": str(move)})
        return self.page.locator(f"[data-send={json.dumps(message)}]")

    def open(self, *labels):
        """Press More, and then the buttons whose labels begin like this."""
        self.press(self.button("More"))
        for label in labels:
            self.press(self.page.locator(".ta-pane button", has_text=re.compile(f"^{label}")))

    def type(self, line, box=".ta-tools input"):
        self.page.locator(box).fill(line)
        self.key("Enter")

    def read(self, part):
        return " ".join(self.page.locator(f".ta-{part}").inner_text().split())

    def faults(self):
        return self.page.evaluate(FAULTS_OF_LAYOUT)

    def thing(self, part, state="next"):
        return self.page.locator(f"[data-state={state}][data-part={json.dumps(part)}]").first

    def play(self, move):
        """Tap the move's things on the table, go on by buttons, and count the things."""
        tapped = 0
        for part in move.parts()[1:]:
            if self.thing(part).count():
                self.press(self.thing(part))
                tapped += 1
        while not self.move_button(move).count():
            steps = self.page.locator(".ta-step, option[data-send]").all()
            parts = (json.loads(step.get_attribute("data-send"))["parts"] for step in steps)
            fits = [not Counter(each) - Counter(move.parts()) for each in parts]
            self.choose(steps[fits.index(True)])
        assert self.faults() == []
        self.press(self.move_button(move))
        return tapped


@pytest.fixture
def person(browser, request):
    person = Person(browser, getattr(request, "param", "desktop"))
    yield person
    person.page.close()
    assert person.errors == []


@pytest.mark.parametrize("name", TAPPED)
@pytest.mark.parametrize("person", DEVICES, indirect=True)
def test_each_game_is_played_on_its_page(person, served, name):
    save, link = served[f"{name}-{'phone' if person.touches else 'desktop'}"]
    person.page.goto(link)
    for number in range(3):
        person.page.wait_for_selector(".ta-moves button")
        game = ta.load_game(save)
        move = greedy_move(game, game.rules.seats[0])
        assert person.play(move) or number
        assert ta.load_game(save).log[len(game.log)].text == str(move)


def share_screen(person, game, seat="zhukov", **options):
    """Mount a shared screen, as a notebook does. Messages go straight to Python."""
    user, page = sit(game, seat, **options), person.page

    def answer(message):
        user.post(message)
        return user.draw()

    page.expose_function("answer", answer)
    page.set_content("<!doctype html><meta name=viewport content=width=device-width><body>")
    page.add_style_tag(content="body {margin: 0}")
    page.add_style_tag(content=asset("screen.css"))
    start = f"""{CLOCK};
        const screen = mount(document.body, async (sent) => screen.update(await answer(sent)));
        screen.update({json.dumps(user.draw())});"""
    page.add_script_tag(content=asset("screen.js") + start, type="module")
    page.wait_for_selector(".ta-layout")


on_a_phone = pytest.mark.parametrize("person", ["phone"], indirect=True)


def test_a_payment_shows_its_running_total(person):
    share_screen(person, berlin())
    total = person.page.locator(".ta-total")
    person.press(person.thing("Third Panzer Army"))
    assert total.inner_text() == "0 of 10"  # its force is 9, and must be beaten
    person.press(person.thing("Soviet Momentum"))
    assert total.inner_text() == "9 of 10"
    person.press(person.thing("Soviet Momentum", "picked"))
    assert total.inner_text() == "0 of 10"
    person.key("Escape")
    assert person.page.locator("[data-state=picked]").count() == 0


@pytest.mark.parametrize("person", DEVICES, indirect=True)
def test_the_second_half_of_a_double_click_does_nothing_after_the_redraw(person):
    share_screen(person, game := berlin())
    page, steps = person.page, len(game.log)
    # This puts each new button where the last one was.
    corner = "position: fixed; top: 0; left: 0"
    page.add_style_tag(content=f".ta-pass button, .ta-moves > button {{{corner}}}")
    click = page.touchscreen.tap if person.touches else page.mouse.click

    def double_click():
        person.act(lambda: click(20, 20))
        handled = page.get_attribute(".ta-layout", "data-handled")
        page.evaluate("window.now += 300")
        click(22, 21)
        assert page.get_attribute(".ta-screen", "aria-busy") is None
        assert page.get_attribute(".ta-layout", "data-handled") == handled

    double_click()
    assert game.log[steps].text == "pass"
    assert not any(card in page.content() for card in hand(game, "koniev"))
    log = game.log
    double_click()
    assert all(card in page.content() for card in hand(game, "koniev"))
    assert game.log == log


def test_a_double_click_on_the_send_button_does_not_reveal_the_next_hand(person):
    share_screen(person, game := berlin())
    page = person.page
    corner = "position: fixed; top: 0; left: 0"
    page.add_style_tag(content=f".ta-tools [type=submit], .ta-moves > button {{{corner}}}")
    page.get_by_label("Type a move").fill("pass")
    person.act(lambda: page.mouse.click(20, 20))
    page.evaluate("window.now += 300")
    page.mouse.click(20, 20)
    assert page.get_attribute(".ta-screen", "aria-busy") is None
    assert person.button("I am Koniev").is_visible()
    assert not any(card in page.content() for card in hand(game, "koniev"))


def test_unsent_text_is_not_played_and_not_left_for_the_next_person(person):
    share_screen(person, game := berlin())
    box, log = person.page.get_by_label("Type a move"), game.log
    box.fill("play Set Piece Offensive")
    person.press(person.thing("Third Panzer Army"))
    assert box.input_value() == "play Set Piece Offensive"
    person.press(person.button("Cancel"))
    person.press(person.button("pass"))
    assert game.log[len(log)].text == "pass"
    person.press(person.button("I am Koniev"))
    assert box.input_value() == ""


def test_a_move_is_made_by_keyboard_and_the_focus_stays(person):
    share_screen(person, game := berlin(), bots={"koniev": "greedy"})
    keyboard = person.page.keyboard

    def focus():
        return person.page.evaluate_handle("document.activeElement").evaluate(
            "e => e.dataset.part ?? (e.matches('button') ? e.firstChild.textContent : e.innerText)"
        )

    def tab_to(name):
        for _ in range(30):
            if focus() == name:
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    tab_to("Anti-Tank Obstacles")
    keyboard.press("ArrowRight")
    person.key("Enter")
    assert focus() == "Third Panzer Army"
    for card in ("Highway", "Soviet Momentum"):
        tab_to(card)
        person.key("Space")
        assert focus() == card
    tab_to(capture := "capture Third Panzer Army with Highway + Soviet Momentum")
    person.key("Enter")
    assert game.log[-1].text == capture
    assert focus().startswith("You are Zhukov")

    box = person.page.get_by_label("Type a move")
    box.fill("capture nothing")
    person.key("Enter")
    assert box.input_value() == "capture nothing"
    box.fill("pass")
    person.key("Enter")
    assert game.view().turn == 3
    playwright.expect(box).to_be_focused()
    assert box.input_value() == ""


@on_a_phone
def test_a_unit_moves_by_a_tap_near_a_square_with_the_map_and_hand_in_sight(person):
    game = ta.Game(ta.ruleset("combat_cards_scenario")(), seed=3)
    share_screen(person, game, "blue", bots={"red": "greedy"})
    page = person.page
    assert not page.get_by_role("columnheader", name="Prot.").is_visible()
    person.play(game.rules.parse("command Rapid Move on G"))
    assert game.view().acting == "G"
    area, picture = (page.locator(css).bounding_box() for css in (".ta-table", "svg:has(desc)"))
    assert area["y"] <= picture["y"]
    assert picture["y"] + picture["height"] <= area["y"] + area["height"]
    column, row = max(game.view().reach)
    square = person.thing(f"{column},{row}").bounding_box()
    beside = square["x"] + square["width"] + 4, square["y"] + square["height"] / 2
    person.act(lambda: page.touchscreen.tap(*beside))
    person.press(person.button(f"move {column},{row}"))
    assert game.view().unit("G").square == (column, row)


def is_whole(person, css):
    """Say whether an area shows all that it holds, without scrolling."""
    return person.page.locator(css).evaluate("(e) => e.scrollHeight <= e.clientHeight + 1")


def lies_within(person, inner, outer):
    part, area = (person.page.locator(css).last.bounding_box() for css in (inner, outer))
    return area["y"] - 1 <= part["y"] <= area["y"] + area["height"] - part["height"] + 1


@on_a_phone
@pytest.mark.parametrize("more", [1, 3, 6])
def test_a_large_hand_is_wholly_in_sight(person, more):
    (game := berlin()).adjust(f"zhukov draws {more}")
    share_screen(person, game, role="player")
    assert person.page.locator(".ta-hand [data-part]").count() == 5 + more
    assert is_whole(person, ".ta-hand")
    assert person.faults() == []


@on_a_phone
def test_the_whole_map_is_in_sight_beside_a_full_hand_and_the_news(person):
    game = ta.Game(ta.ruleset("combat_cards_scenario")(), seed=3)
    while game.view().turn < 3:
        game.play("pass")
        ta.play_out(game, {"red": "greedy"})
    share_screen(person, game, "blue", bots={"red": "greedy"})
    assert len(game.view("blue").hand) >= 5
    assert is_whole(person, ".ta-hand")
    assert lies_within(person, "svg:has(desc)", ".ta-table")


@on_a_phone
def test_a_tapped_card_leaves_room_for_the_map_and_says_its_action_once(person):
    person.page.set_viewport_size({"width": 360, "height": 640})
    share_screen(person, ta.Game(ta.ruleset("combat-cards")(), seed=3), "blue", role="player")
    person.press(person.thing("Hide"))
    assert is_whole(person, ".ta-hand")
    assert person.page.locator(".ta-table").bounding_box()["height"] >= 160
    person.key("Escape")
    for label in ("play …", "Hide …"):
        person.press(person.page.locator(".ta-step", has_text=label))
    assert person.read("moves").count("in woods or a building") == 1


@on_a_phone
def test_a_long_refusal_is_shown_whole(person):
    share_screen(person, reporting_control(), "american", role="player")
    person.type("nobody holds the Farm")
    assert len(person.read("answer")) > 250
    assert is_whole(person, ".ta-answer")
    assert person.faults() == []


@on_a_phone
def test_an_objective_is_tapped_to_report_who_took_it(person):
    share_screen(person, game := reporting_control(), "american", role="player")
    person.press(person.thing("Farm"))
    assert person.faults() == []
    person.press(person.button("German takes Farm"))
    assert game.view().control["Farm"] == "german"


@on_a_phone
def test_an_armys_totals_stay_in_sight_while_it_is_bought(person):
    share_screen(person, ta.Game(ta.ruleset("meeting")(), seed=3), "american", role="player")
    assert lies_within(person, ".ta-facts:has-text('Holes filled')", ".ta-table")
    person.press(person.thing("Extra Squad Base"))
    assert person.page.locator(".ta-table").evaluate("(e) => e.scrollTop = 300")
    assert lies_within(person, ".ta-facts:has-text('Holes filled')", ".ta-table")


@on_a_phone
@pytest.mark.parametrize("name", TAPPED)
def test_small_screens_keep_the_table_and_the_buttons(person, name, monkeypatch):
    monkeypatch.setitem(ta.Room.__init__.__kwdefaults__, "find_hint", partial(ta.hint, playouts=4))
    game = position(name)
    share_screen(person, game, game.rules.seats[0], role="player")
    page = person.page

    def check():
        for width, height in ((640, 280), (844, 340), (360, 560)):
            page.set_viewport_size({"width": width, "height": height})
            assert person.faults() == [], (width, height)

    assert page.title().startswith("Your turn")
    check()
    person.press(page.locator("[data-state=next]").first)
    check()
    person.key("Escape")
    if person.button("Hint").count():
        person.press(person.button("Hint"))
        check()
        person.press(page.locator(".ta-hint .ta-close"))
        assert not page.locator(".ta-hint").is_visible()
    page.locator(".ta-digest").evaluate("(e) => e.append('Long news. '.repeat(200))")
    check()
    page.locator(".ta-news summary").evaluate("(e) => e.click()")
    check()


def test_a_spectator_sees_the_newest_move(person):
    game = ta.Game(ta.ruleset("combat_cards_scenario")(), seed=3)
    while game.view().turn < 4:
        game.play(greedy_move(game, game.pending.seats[0]))
    person.page.set_viewport_size({"width": 1024, "height": 480})
    share_screen(person, game, None, role="spectator")
    assert not is_whole(person, ".ta-notes")
    assert lies_within(person, ".ta-log div", ".ta-notes")
    assert "Your turn" not in person.page.title()


@on_a_phone
def test_a_hint_is_tapped_and_stays_until_the_move_is_made(person):
    share_screen(person, game := ta.Game(Duel(), seed=1), "ann")
    person.press(person.button("Hint"))
    person.press(person.page.locator(".ta-advice", has_text="high"))
    assert person.page.get_by_text("Hint for Ann").is_visible()
    assert person.faults() == []
    person.press(person.button("high"))
    assert game.log[-1].text == "high"
    assert person.page.locator(".ta-advice").count() == 0


@on_a_phone
def test_the_news_is_summed_up_and_unfolds(person):
    share_screen(person, game := berlin(), bots={"koniev": "greedy"})
    person.press(person.button("pass"))
    captures = [str(event) for event in game.events() if event.tag == "captured"]
    assert len(captures) == 4
    assert all(each.casefold() in person.read("digest").casefold() for each in captures)
    assert is_whole(person, ".ta-notes")
    person.page.locator(".ta-news summary").tap()
    assert "Turn 2: Koniev" in person.read("log")


@on_a_phone
def test_long_news_shows_its_newest_end(person):
    person.page.set_viewport_size({"width": 640, "height": 280})
    share_screen(person, berlin(), bots={"koniev": "greedy"})
    person.press(person.button("pass"))
    above, below = person.page.locator(".ta-notes").evaluate(
        "e => [e.scrollTop, e.scrollHeight - e.clientHeight - e.scrollTop]"
    )
    assert above > 0
    assert below <= 1


@on_a_phone
def test_the_pass_that_ends_my_turn_is_far_from_a_pass_in_the_others(person):
    game = ta.Game(ta.ruleset("combat_cards_scenario")(), seed=3)
    share_screen(person, game, "blue", role="player")
    own = person.button("pass").bounding_box()
    game.play("pass")
    while game.pending.seats != ("blue",):
        game.play(greedy_move(game, "red"))
    assert game.view().turn == 2
    person.press(person.button("More"))  # any message draws the new position
    reaction = person.button("pass").bounding_box()
    assert reaction["x"] + reaction["width"] + 100 < own["x"]


@on_a_phone
def test_a_card_that_cannot_be_used_says_what_it_is(person):
    game = ta.Game(ta.ruleset("berlin")(), seed=7)  # Zhukov must discard first
    share_screen(person, game, role="player")
    person.press(person.page.get_by_role("group", name="Third Panzer Army"))
    assert "Third Panzer Army" in person.read("answer")
    assert "You cannot choose" in person.read("answer")
    person.press(person.button("Close"))
    assert not person.page.locator(".ta-answer").is_visible()


@on_a_phone
def test_an_empty_army_is_asked_about(person):
    game = ta.Game(ta.ruleset("meeting")(), seed=3)
    while game.why_not("done", seat="american"):
        actions = game.legal_actions("american")
        game.play(next(each for each in actions if each.tag != "add"), seat="american")
    share_screen(person, game, "american", role="player")
    person.press(person.button("done"))
    assert "Your army has no units" in person.read("prompt")
    assert not game.view().player("american").ready
    person.press(person.button("Yes, done"))
    assert game.view().player("american").ready


@on_a_phone
def test_real_cards_are_typed_and_corrected_and_an_unseen_hand_is_played(person):
    game = ta.Game(ta.ruleset("berlin")(row_size=1), manual=True, unseen={"koniev"})
    share_screen(person, game)
    assert "Which card did Zhukov draw?" in person.read("prompt")
    person.type("highway; red army; advance")
    person.open("History")
    person.type("2 may day", box=".ta-pane input")
    assert hand(game, "zhukov") == {"Highway", "May Day", "Advance"}
    person.key("Escape")
    person.press(person.button("Koniev"))
    person.type("Minefields")
    assert person.read("prompt").startswith("For Koniev")
    person.type("discard Secure Bridgehead")
    person.press(person.thing("Minefields"))
    person.choose(person.page.locator("option", has_text="Soviet Momentum …"))
    assert person.faults() == []
    person.press(person.button("capture Minefields with Soviet Momentum"))
    assert [card.name for card in game.view().player("koniev").front_line] == ["Minefields"]


@on_a_phone
def test_fire_is_measured_and_its_odds_are_an_aid(person):
    forces = """forces:
      - {name: allies, half_squads: [{name: Able, figures: [rifle, rifle]}]}
      - {name: axis, half_squads: [{name: Anton, figures: [rifle, rifle]}]}"""
    game = ta.Game(surdu.Rules(scenario=surdu.loads_scenario(forces)), seed=1)
    share_screen(person, game, None)
    target = "Anton" if game.pending.seats == ("allies",) else "Able"
    person.press(person.thing(target))
    person.press(person.button(f"fire at {target}"))
    assert "What is the distance in inches" in person.read("prompt")
    person.type("17.5")
    assert person.faults() == []
    person.press(person.button("wall"))
    assert f"fired at {target}, 17.5 inches away and in cover (wall)" in person.read("news")

    person.open("Aids", "Odds")
    for label, text in (("Weapons", "rifle=3"), ("Target", "5"), ("Distance", "10")):
        (field := person.page.get_by_label(label, exact=True)).fill(text)
        person.act(field.blur)
    person.press(person.page.get_by_role("button", name="Work it out"))
    playwright.expect(person.page.locator(".ta-said")).to_be_in_viewport(timeout=PATIENCE)
    assert "%" in person.read("said")
    assert not any(fault.startswith("too") for fault in person.faults())


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    yield importlib.import_module
    for name in ("raft", "own_ruleset"):
        sys.modules.pop(name, None)


@on_a_phone
def test_a_game_from_the_kit_is_played_by_tapping(person, example):
    game = ta.Game(example("raft").Rules(), seed=2)
    share_screen(person, game, "ann", bots={"bob": "random", "cat": "random"})
    move, steps = game.legal_actions()[-1], len(game.log)
    assert person.play(move) == 2  # a card, and a rival
    assert game.log[steps].text == str(move)


@on_a_phone
def test_a_game_without_a_panel_is_played_by_its_buttons(person, example):
    game = ta.Game(example("own_ruleset").Beachcombers(), seed=2)
    share_screen(person, game, "ann")
    assert person.read("prompt").startswith("You are Ann")
    person.press(person.button("dig"))
    assert "Ann digs up a Starfish" in person.read("news")
    assert person.faults() == []


def test_a_house_rule_limits_what_can_be_tapped(person):
    @attrs.frozen
    class OneCard(ta.HouseRule):
        name = "one-card"

        def forbid(self, view, action):
            return "pay with one card" if len(getattr(action, "cards", ())) > 1 else None

    game = ta.Game(ta.with_house_rules(ta.ruleset("berlin")(), OneCard()), seed=7)
    share_screen(person, game, bots={"koniev": "greedy"})
    assert person.read("prompt") == "You are Zhukov Your hand limit is 5: discard 1 card."
    person.type("discard Secure Bridgehead")
    assert not person.thing("Third Panzer Army").count()  # no one card beats its force of 9
    person.type("capture Third Panzer Army with Highway + Soviet Momentum")
    assert "pay with one card" in person.read("answer")
    person.press(person.thing("Berlin Suburbs"))
    person.press(person.thing("Heavy Firepower"))
    person.press(person.button("capture Berlin Suburbs with Heavy Firepower"))
    assert game.log[-1].text == "capture Berlin Suburbs with Heavy Firepower"
