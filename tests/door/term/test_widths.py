from door.term.widths import width, wrap


def test_wrapping_counts_the_cells_of_wide_characters():
    assert all(width(line) <= 7 for line in wrap("你好 " * 9 + "你" * 20, 7))
