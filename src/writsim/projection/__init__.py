"""Whatever yields riding shares or chances: swing, special cases, odds."""
