"""The vote estimate: as given, or from the poll average or the trend."""
