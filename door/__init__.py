"""The server: everything that touches the world. Nothing in this package is public."""
