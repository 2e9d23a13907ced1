"""The long benchmarks share one table printer, and nothing else runs them often."""

import re
from itertools import islice

import pytest

from tests.bench import bots, tasks


@pytest.mark.parametrize("rows", [tasks.costs, tasks.recipes])
def test_a_row_of_the_tasks_benchmark_prints_as_a_name_four_figures_and_faults(rows, capsys):
    bots.table("title", (), islice(rows(1), 1))
    printed = capsys.readouterr().out.splitlines()[-1]
    assert re.fullmatch(r"\| \S+ (\| [\d.]+ ){4}\| [a-z ]+ \|", printed)
