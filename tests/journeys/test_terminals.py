TERMS = {"vt100": False, "xterm": True, "xterm-direct": True, "no-such-thing": False, "": False}


def test_terminals_of_every_kind_are_on_at_once(server):
    server.start().register("ada")
    plain = {"LANG": "C", "LC_ALL": "C"}
    terminals = {
        term: server.terminal("ada", "edit nice", term=term, size=(0, 0), environment=plain)
        for term in TERMS
    }
    for term, has_colour in TERMS.items():
        terminal = terminals[term].expect("Complete").type("\x1bOB\x1b[C")
        terminal.expect("row 1, column 1")
        assert terminal.board[9].startswith("***********A")
        assert (terminal.cell(9, 12).fg != "default", terminal.output.isascii()) == (
            has_colour,
            True,
        )


def test_a_resize_reaches_the_screen(server):
    terminal = server.start().terminal(None, size=(70, 20)).expect("it is 70x20")
    terminal.resize(90, 30)
    assert terminal.expect("What is your name?").shows("David I. Bell")
