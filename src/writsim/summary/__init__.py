"""From blocks of draws to counts, and from counts to tables."""
