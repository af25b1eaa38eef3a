"""The run folder, terminal tables, charts, the report and diffs."""
