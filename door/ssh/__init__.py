"""The listener, authentication, limits and file transfer. The only code that knows asyncssh."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # it warns about DSA, which this server never offers
    import asyncssh  # noqa: F401
