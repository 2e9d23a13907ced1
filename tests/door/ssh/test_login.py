"""Who a connection is taken for."""

import unicodedata
from contextlib import suppress

import asyncssh
import pytest
from asyncssh.saslprep import SASLPrepError, saslprep

from door.accounts import passwords
from door.base.errors import Refused
from door.sessions.caller import Caller
from tests.support.door import Client

PASSWORD = "open sesame"


@pytest.fixture(autouse=True)
async def ada(host):
    await host.start()
    await host.register("ada", PASSWORD)
    await host.register("bob")


def forged(host, name):
    """Offers somebody's public key, and signs with another."""
    pair = asyncssh.load_keypairs([host.key("forger")])[0]
    pair.public_data = host.key(name).public_data
    return pair


async def test_offering_a_key_failing_to_sign_and_entering_without_one_makes_nobody(host):
    connection = await host.connect(client_keys=[forged(host, "ada")])
    [link] = host.app.sessions.connections
    assert (link.caller.key, link.caller.account) == (None, None)
    assert "you are not logged in" in (await connection.run("whoami")).stderr


async def test_a_forged_key_then_ones_own_is_oneself(host):
    keys = [forged(host, "ada"), host.key("bob")]
    assert (await host.run(None, "whoami", client_keys=keys)).stdout == "bob\n"


async def test_a_forged_key_then_the_password_does_not_prove_the_key(host):
    how = {"user": "ada", "client_keys": [forged(host, "ada")], "password": PASSWORD}
    answer = await host.run(None, "whoami --json", client_factory=None, **how)
    assert answer.stdout == '{"name": "ada", "key": null}\n'


async def test_a_key_removed_between_its_offer_and_its_signature_gets_nothing(host, monkeypatch):
    look_up = host.app.logins.prove_key

    async def look_up_and_remove(key):
        proof = await look_up(key)
        owner = Client(host, Caller("127.0.0.9"))
        await host.app.credentials.remove_key(proof.account, key.fingerprint, by=owner)
        owner.closed()
        return proof

    monkeypatch.setattr(host.app.logins, "prove_key", look_up_and_remove)
    answer = await host.run("ada", "whoami")
    assert (answer.stdout, "no longer holds" in answer.stderr) == ("", True)


@pytest.mark.parametrize("user", ["ada", "ADA", "bob"])
async def test_a_name_takes_only_its_own_keys(host, user):
    other = "bob" if user.lower() == "ada" else "ada"
    strange = [host.key(other), host.key("new"), forged(host, user.lower())]
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect(user=user, client_keys=strange)
    mine = [*strange, host.key(user.lower())]
    assert (await host.run(None, "whoami", user=user, client_keys=mine)).stdout.strip() == (
        user.lower()
    )


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
async def test_a_name_takes_its_password(host, method):
    how = {"user": "ada", "preferred_auth": method, "client_factory": None}
    assert (await host.run(None, "whoami", password=PASSWORD, **how)).stdout == "ada\n"
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect(password="open barley", **how)


@pytest.mark.parametrize("user", ["root", "carol", "", "no such name!"])
async def test_any_other_ssh_name_counts_as_war(host, user):
    assert (await host.run("ada", "whoami", user=user)).stdout == "ada\n"


async def test_an_unregistered_ssh_name_is_suggested(host):
    session = await host.terminal(await host.connect("new", user="carol"))
    await host.expect(session, "What is your name? carol")


@pytest.mark.parametrize(
    "password",
    [
        *("sesame 😀", "sesame ₹", "sesame \u2764\ufe0f", "ses\u200dame", "ses\xadame"),
        *("ses\ue000ame", "שמש123", "שמש a שמש", "sesame \U0001f130"),
    ],
    ids=ascii,
)
async def test_a_password_that_ssh_would_refuse_or_change_cannot_be_set(host, password):
    with suppress(SASLPrepError):
        assert saslprep(password) != unicodedata.normalize("NFKC", password)
    with pytest.raises(Refused, match="SSH refuses an emoji"):
        await host.register("eve", password)
    assert await host.app.accounts.by_name("eve") is None


@pytest.mark.parametrize(
    "password", ["Straße\xa0é €", "пароль 1", "שמש 1 שמש", "芝麻开门 ☺"], ids=ascii
)
async def test_other_passwords_work_under_the_password_method(host, password):
    await host.register("eve", password)
    how = {"password": password, "preferred_auth": "password", "client_factory": None}
    assert (await host.run(None, "whoami", user="eve", **how)).stdout == "eve\n"


async def test_an_emoji_password_of_an_earlier_release_still_works_at_the_prompt(host, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(passwords, "check_new_password", lambda password: None)
        await host.register("eve", "sesame 😀")
    how = {"password": "sesame 😀", "preferred_auth": "keyboard-interactive"}
    assert (
        await host.run(None, "whoami", user="eve", client_factory=None, **how)
    ).stdout == "eve\n"
