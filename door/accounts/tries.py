"""The limits on guessing passwords and codes."""

from door.base.common import Common
from door.base.errors import Refused
from door.base.rates import Buckets
from door.model.accounts import Account
from door.sessions.bans import network_of

_PERIOD = 600


class TooManyTries(Refused):
    pass


class Tries:
    """A try is counted before it is checked, so that parallel ones gain nothing."""

    def __init__(self, common: Common) -> None:
        clock, limits, self._monitor = common.clock, common.limits, common.monitor
        self._by_address = Buckets(clock, limits.address_tries, _PERIOD)
        self._by_account = Buckets(clock, limits.account_tries, _PERIOD)
        self._by_pair = Buckets(clock, limits.account_tries, _PERIOD)

    def count(self, address: str, account: Account | None = None) -> None:
        network = network_of(address)
        allowed = self._by_address[network].take()
        if allowed and account:
            # An address with a clean slate always gets a try: strangers cannot lock the owner out.
            is_clean = self._by_pair.is_unused((network, account.id))
            allowed = self._by_account[account.id].take() or is_clean
            allowed = allowed and self._by_pair[network, account.id].take()
        if not allowed:
            self._monitor.refused("tries")
            raise TooManyTries("too many wrong tries; wait a minute or two")

    def forgive(self, address: str, account: Account | None = None) -> None:
        network = network_of(address)
        self._by_address[network].spend(-1)
        if account:
            self._by_account[account.id].spend(-1)
            self._by_pair[network, account.id].spend(-1)
