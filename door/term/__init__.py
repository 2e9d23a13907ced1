"""Bytes to keys, and styled text to bytes. The only code that knows blessed."""
