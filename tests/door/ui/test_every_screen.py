"""What holds on every screen, at every size."""

import re
from functools import cache
from pathlib import Path

import pytest

import door as package
from door.ui.toolkit.panel import Panel, row_width
from tests.door.host.test_community import admin
from tests.door.ui.test_random_walk import STARTS, furnish
from tests.support.door import DOWN, click
from tests.support.tours import LONG_NAMES, TOURS

WHEEL_DOWN = "\x1b[<65;10;10M"


@cache
def vocabulary():
    """Every word that the server can say, in the forms that `counted` and capitals give."""
    root = Path(package.__file__).parents[1]
    files = [each for name in ("door", "engine", "mazes") for each in (root / name).rglob("*")]
    texts = (each.read_text() for each in files if each.is_file() and each.suffix != ".pyc")
    words = set(re.findall("[a-z]+", " ".join([*texts, *LONG_NAMES]).lower()))
    return words | {f"{word}s" for word in words}


@pytest.mark.parametrize("size", [(50, 30), (80, 24), (130, 40)])
@pytest.mark.parametrize("tour", TOURS.values(), ids=TOURS)
async def test_no_text_is_cut_in_the_middle_of_a_word(door, monkeypatch, tour, size):
    def noting(panel, index, spans):
        text = "".join(each[1:] for each in spans)
        if row_width(spans) - len(text) + len(text.rstrip()) > panel.columns:
            cut.add(text)
        drawn.add(text)
        draw(panel, index, spans)

    cut, drawn, draw = set(), set(), Panel._draw
    monkeypatch.setattr(Panel, "_draw", noting)
    monkeypatch.setattr("secrets.randbits", lambda bits: 4)
    monkeypatch.setattr("secrets.randbelow", lambda limit: 0)
    async for name, client in tour(door, {"size": size}):
        assert not client.shows("enlarge your terminal"), name
    for text in drawn:
        # Codes, fingerprints and charts are no words, and a long name says that it was shortened.
        prose = re.sub(r"\S*[0-9]\S*|\S+\.\.|xx+", "", text)
        if set(re.findall("(?<![A-Za-z])[A-Za-z][a-z]{3,}", prose.lower())) - vocabulary():
            cut.add(text)
    assert len(drawn) > 20 and not cut


async def test_a_newcomer_wins_by_clicks_alone(door):
    ada = await door.connect(None)
    for label in ("Enter", "Campaign  ", "The outpost", "* all"):
        await ada.type(click(*ada.find(label)))
    for _ in range(200):
        if goal := [row for row in range(12, 24) if "#" in ada.board[row]]:
            await ada.type(click(goal[0], ada.board[goal[0]].index("#") + 1))
            break
        await door.advance(1)
    await door.advance_until(lambda: ada.shows("You won"))


async def test_every_entry_of_more_opens_at_a_click_and_q_or_esc_leads_back(door):
    for link in (await door.connect("ada")).handler.guide.links:
        if link.label and link.screen not in ("more", "tutorial", "friend"):
            ada = await door.connect("ada")
            if not link.key:
                await ada.type(click(*ada.find("0 More")))
            before = ada.text
            await ada.type(click(*ada.find(f"{link.key} {link.label}  ")))
            assert ada.text != before, link
            await (ada.escape() if link.key else ada.type("q"))
            assert ada.text.replace(">", " ") == before.replace(">", " "), link
            await ada.drop()


async def test_a_click_chooses_a_row_and_another_opens_it_and_the_wheel_only_scrolls(door):
    ada = await door.connect("ada", "campaign")
    await ada.type(WHEEL_DOWN * 2)
    assert ada.shows("> 3") and not ada.participant
    await ada.type(click(*ada.find("Hold the pass")))
    assert ada.shows("Four are coming") and not ada.participant
    await ada.type(click(*ada.find("Hold the pass")))
    assert ada.participant


@pytest.mark.parametrize("by_mouse", [True, False])
async def test_an_offered_answer_takes_a_click_or_the_arrows(door, by_mouse):
    ada = await door.connect("ada", "edit")
    await ada.type("o")
    await ada.type(click(*ada.find("sergeant")) if by_mouse else DOWN * 2 + "\r")
    assert ada.shows("sergeant is ready")


async def test_a_challenge_and_a_pause_are_answered_by_clicks(door):
    bob = await door.connect("bob", "war -s nice")
    ada = await door.connect("ada", "war -s nice bob")
    for label in ("^G answers", "y accept", "s start", "y yes"):
        await bob.type(click(*bob.find(label)))
    await ada.type("sy")
    await bob.type("\x10")
    await bob.type(click(*bob.find("^P to play")))
    assert bob.shows("Play goes on in")


@pytest.mark.parametrize(
    ("word", "opens", "closes"), [("ladder\r", "f find", "q back"), ("", "^T talk", "^C leave")]
)
async def test_a_question_that_a_click_opened_is_given_up_by_a_click(door, word, opens, closes):
    ada = await door.connect("ada")
    await ada.type(word)
    before = ada.text
    await ada.type(click(*ada.find(opens)))
    assert ada.text != before
    await ada.type(click(*ada.find(closes)))
    assert ada.text == before


async def test_an_alert_shows_on_every_screen(door):
    await furnish(door)
    for name, (command, keys) in STARTS.items():
        if command is not None:
            ada = await door.connect("ada", command)
            await ada.type(keys)
            await admin(door, "announce", "Supper")
            assert ada.shows("Supper"), name
            await ada.drop()
