"""The schema of a config, and loading one."""
