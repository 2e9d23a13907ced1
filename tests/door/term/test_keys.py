from random import Random

import pytest

from door.term.keys import MAX_PASTE, KeyReader, Paste, TextKey
from door.term.mouse import Action, Mouse

CASES = [
    (
        b"a\rb\nc\r\nd\r\0e\x1bOM",
        [*"a", "enter", "b", "enter", "c", "enter", "d", "enter", "e", "enter"],
    ),
    (b"\r\r\n\n", ["enter"] * 3),
    (b"\x08\x7f\x1b[3~", ["backspace", "backspace", TextKey("delete", ("backspace",))]),
    (b"\x1b[H\x1b[1~\x1b[7~\x1b[1;5H\x1bOF\x1b[4~\x1b[8~", ["home"] * 4 + ["end"] * 3),
    (b"\x1b[1;5D\x1bOd\x1b[d\x1bO5D", [TextKey("word-left", ("left",))] * 4),
    (b"\x1bOa\x1bOb\x1bOE\x1b[E\x1b[G\x1b[3$\x1b[7^a", ["up", "down", "a"]),
    (b"\x1bb\x1b\x7f", [TextKey("word-left", ("esc", "b")), TextKey("^W", ("esc", "backspace"))]),
    (b"\x1b[<0;3;4M\x1b[<34;4;4M", [Mouse(Action.PRESS, 3, 2), Mouse(Action.DRAG, 3, 3, True)]),
    (b"\x1b[<16;200;1m", [Mouse(Action.RELEASE, 0, 199, is_adding=True)]),
    (b"\x1b[<64;3;4M\x1b[Ma!!", [Mouse(Action.WHEEL_UP, 3, 2), Mouse(Action.WHEEL_DOWN, 0, 0)]),
    (b"\x1b[<32;-3;4M\x1b[<0;-12;-1m\x1b[<0;5;-1ma\x1b[Z", ["a", "shift-tab"]),
    (b"\x1b[M \x96$\x1b[M#!!", [Mouse(Action.PRESS, 3, 117), Mouse(Action.RELEASE, 0, 0)]),
    (b"\x1b[<66;3;4M\x1b[<1;3;4M\x1b[<35;3;4M\x1b[<0;0;0Ma", ["a"]),
    (b"\x1b[A\x1bOA\x1b[1;5A\x1b[D\x1bOC", ["up", "up", "up", "left", "right"]),
    (b"\x1bOP\x1b[11~\x1b[[A", ["f1"] * 3),
    (b"\x1b[K\x1b[V\x1b[U\x1b[@", ["end", "pgup", "pgdown"]),
    (b"\x1bOq\x1bOk", ["1", "+"]),
    (b"\x1bj\x1b\x1b[B", [TextKey("", ("esc", "j")), TextKey("", ("esc",)), "down"]),
    (b"\x14\x03\t", ["^T", "^C", "tab"]),
    ("é你😀".encode(), ["é", "你", "😀"]),
    (b"a\xff\xc3b\xc2\x9b", ["a", "b"]),
    (b"a\x1b[24;80R\x1b[?1;2c\x1b[I\x1b[?2004;2$yb", ["a", "b"]),
    (b"a\x1b]11;rgb:0/0/0\x07\x1bP>|xterm(390)\x1b\\\x1b]10;x\x1b\\b", ["a", "b"]),
    (b"a\x1b[200~x\x1b[Ay\r\x1b[201~b", ["a", Paste("x\x1b[Ay\r"), "b"]),
    (b"j" * 50, ["j"] * 50),
]


@pytest.mark.parametrize(("data", "keys"), CASES)
def test_keys_read_the_same_however_the_packets_are_cut(data, keys):
    cuts = [[data[:at], data[at:]] for at in range(len(data))] + [[bytes([b]) for b in data]]
    for packets in cuts:
        reader = KeyReader()
        assert [key for packet in packets for key in reader.feed(packet)] == keys
        assert reader.patience is None


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"\x1b", ["esc"]),
        (b"\x1bO", [TextKey("", ("esc", "O"))]),
        (b"\x1b[12;", []),
        (b"\x1b[200~never ended", [Paste("never ended")]),
    ],
)
def test_what_is_left_unfinished_is_settled_after_a_wait(data, keys):
    reader = KeyReader()
    assert reader.feed(data) == []
    assert reader.patience
    assert reader.give_up() == keys
    assert reader.feed(b"a") == ["a"]


def test_endless_sequences_and_pastes_are_bounded_and_never_become_keys():
    reader = KeyReader()
    for start, end, keys in (
        (b"\x1b]52;", b"\x07", ["a"]),
        (b"\x1b[200~", b"\x1b[201~", [Paste("x" * MAX_PASTE), "a"]),
    ):
        assert reader.feed(start) == []
        assert not any(reader.feed(b"x" * 4000) for _ in range(20))
        assert reader.feed(end + b"a") == keys


def test_no_bytes_yield_a_raw_control_character():
    dice, reader = Random(1), KeyReader()
    keys = [key for _ in range(300) for key in reader.feed(dice.randbytes(40)) + reader.give_up()]
    plain = [each for key in keys for each in getattr(key, "elsewhere", [key])]
    assert not [key for key in plain if key < " " or "\x7f" <= key < "\xa0"]
    assert "".join(plain).encode()
