"""The one table reader, and the checks for each kind of table."""
