"""Election agencies' files, as published, turned into results tables."""
