"""What every screen stands on: the visit, key tables, prompts and panels."""
