"""`ssh war@host api`: versioned JSON lines, for programs that play."""
