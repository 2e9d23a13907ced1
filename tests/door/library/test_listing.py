import asyncio

from door.ui import tables


async def test_the_event_loop_turns_while_a_long_list_is_laid_out(door, monkeypatch):
    def fit(text, columns):
        if not events:
            asyncio.get_running_loop().call_soon(events.append, "the loop turned")
        events.append("cell")
        return fit_one(text, columns)

    wide = "\N{CJK UNIFIED IDEOGRAPH-8FF7}" * 55
    await door.run("ada", "import", "".join(f'"{wide}{number}"\n*\n' for number in range(1000)))
    events, fit_one = [], tables.fit
    monkeypatch.setattr(tables, "fit", fit)
    lines = (await door.run("ada", "mazes")).stdout.splitlines()
    assert (len(lines), lines[1]) == (1001, f"{wide}0    .warsetups")
    assert events.index("the loop turned") < len(events) - 1
