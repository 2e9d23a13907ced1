import signal

from tests.samples import NICE


def test_two_people_play_from_first_login_to_the_end_and_keep_their_mazes(server):
    server.start("--turn-seconds", 0.01)
    ada, bob = server.terminal("ada"), server.terminal(None)
    ada.expect("What is your name?").type("ada\r").expect("Whom do you want to fight?")
    bob.expect("What is your name?").type("bob\r").expect("Choose a password")
    bob.type("sesame!\rsesame!\r").expect("Whom do you want to fight?")

    ada.type("b\t\r").expect("Waiting for bob")
    bob.expect("ada challenges you").type("\x07y").expect("ada is building")
    assert bob.bells
    ada.type("rnice\r").expect('Read "nice"').type("wmine\r").expect('Saved "mine"')
    bob.type("9jp#9k9lpa" + "".join(f"lp{man}" for man in "bcdefghxyz")).expect("Complete")
    ada.type("sy\r")
    bob.expect("ada is ready").type("sy\r").expect("MEN/LIFE")

    # A stands in the front row of `nice`, and bob's goal in the corner of his.
    ada.expect("MEN/LIFE").type("afaH4j\r").expect("You won")
    bob.expect("You lost")
    assert bob.board[23] == NICE.rows[0].ljust(48), "the fog lifts at the end"

    assert server.stop(signal.SIGTERM) == 0
    server.start()
    assert server.run("ada", "export mine").stdout.decode() == f'"mine"\n{NICE.picture}\n'
