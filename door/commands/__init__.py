"""What `ssh war@host COMMAND` can ask for. Importing the modules fills the table."""

from door.commands import account, files, general, lists, screens  # noqa: F401
