"""The shipped forts, played with other dice than those that set their pars.

`python -m tests.levels.forts` works the pars out again, and writes them into the forts' files.
"""

import re
from pathlib import Path

import mazes
from door.base.slices import at_once
from door.forts.stages import stage_of
from door.model import shipped
from engine.plans import Recipe
from engine.raids.par import par_of
from tests.levels import Figure

OTHER_DICE = 1000


def measure():
    forts, ratios, resisting = shipped.forts(), [], 0
    for fort in forts.values():
        stage = stage_of(fort.plan)
        resisting += not at_once(stage.play(Recipe(stage.fort.army).orders, OTHER_DICE))
        if turns := at_once(par_of(stage, OTHER_DICE)):
            ratios.append(round(turns / fort.par, 2))
    yield Figure("forts made to be forts", len(forts.keys() - shipped.pictures()), at_least=12)
    yield Figure("shipped forts that the computer clears", len(ratios), at_least=len(forts))
    yield Figure("its time against the par, at the least", min(ratios))
    yield Figure("and at the most", max(ratios))
    yield Figure("shipped forts that the recipe does not clear", resisting)


def write_pars():
    for file, fort in zip(mazes.fort_files(), shipped.forts().values(), strict=True):
        path = Path(mazes.__file__).parent / "forts" / f"{file}.toml"
        par = at_once(par_of(stage_of(fort.plan)))
        print(f"{fort.name:12} {fort.par:4} -> {par}", flush=True)
        if par:
            path.write_text(re.sub(r"(?m)^par = \d+$", f"par = {par}", path.read_text()))


if __name__ == "__main__":
    write_pars()
