"""The figures in docs/performance.md. Load goes only to servers that are started here."""
