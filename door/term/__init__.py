"""Bytes to keys, and cells to bytes. The only code that knows blessed."""
