"""A file for each feature, which lists its screens, its commands and its hooks."""
