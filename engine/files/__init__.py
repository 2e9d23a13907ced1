"""Tolerant readers for setup and object files as people really save them."""
