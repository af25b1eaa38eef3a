"""The largest inputs that writsim accepts. Anything past them is refused before work starts."""

TABLE_BYTES = 100_000_000
TABLE_COLUMNS = 1_000
RIDINGS = 50_000
REGIONS = 1_000
PARTIES = 64
SEATS = 100_000
SIMULATIONS = 100_000_000
CONFIG_BYTES = 1_000_000
CONFIG_DEPTH = 20
CONFIG_VALUES = 100_000
