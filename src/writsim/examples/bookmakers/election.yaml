# A forecast from bookmakers' odds. The seats, prices and results in odds.csv are all invented.
#
#     writsim simulate election.yaml    # seat ranges and the odds of a majority
#     writsim odds odds.csv --fit       # probabilities, margins, and the phi that fits `won`

name: An invented election, from the odds

parties:                        # every party that has a price
  Red: {colour: "#c01c28"}
  Blue: {colour: "#1a5fb4"}
  Gold: {colour: "#c98a00"}

odds:
  file: odds.csv                # prices may be 4/6, evens, 1.67 or -150
  phi: 1.8                      # over 1 favours the favourites; 1 takes the prices as they are
  correlation: 0.3              # how much of a party's luck a region's seats share

errors:
  region_correlation: 0.5       # how much of that the regions share

coalitions:
  Red + Gold: [Red, Gold]
  Blue + Gold: [Blue, Gold]

words: {riding: constituency}
