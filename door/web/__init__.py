"""The transport for browsers, and the pages that are shared. The only code that knows aiohttp."""
