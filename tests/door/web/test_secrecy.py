"""A browser is sent tiles and lives that no terminal shows, and they too hold no secret."""

import pytest

from tests.door.matches.test_secrets import SAME_TO_ADA, bytes_sent_to_ada
from tests.samples import RECORDS, STANDARD
from tests.support.browser import in_browsers


@pytest.fixture(autouse=True)
def browsers():
    with in_browsers():
        yield


@pytest.mark.parametrize("case", SAME_TO_ADA)
async def test_games_that_differ_only_in_secrets_send_the_same_frames(tmp_path, case):
    army, mine, enemies = SAME_TO_ADA[case]
    first, second = [
        await bytes_sent_to_ada(tmp_path / str(at), army, mine, *enemy)
        for at, enemy in enumerate(enemies)
    ]
    assert first == second and b'["fog",' in first


async def test_swapping_men_of_one_class_changes_no_frame_of_a_whole_fight(tmp_path):
    outputs, (mine, theirs) = [], RECORDS[2].pictures
    for d, e in ("DE", "ED"):
        swapped, orders = theirs.translate(str.maketrans("DE", d + e)), f"{d}faJH\rAfaJ\r"
        sent = bytes_sent_to_ada(tmp_path / d, STANDARD, mine, swapped, orders, turns=70)
        outputs.append(await sent)
    assert outputs[0] == outputs[1] and b'["man","2",true' in outputs[0]
