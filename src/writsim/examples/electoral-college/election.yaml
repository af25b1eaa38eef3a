# The Electoral College, swung from the results of 2020. Edit the votes, then:
#
#     writsim simulate election.yaml
#
# The results are the MIT Election Data and Science Lab's "U.S. President 1976-2020".
# electoral-votes.csv has the apportionment of the 2020 census, and the districts' 2020 shares
# to about a point. The national vote below is invented.

name: United States, an invented close race

parties:
  DEM: {name: Democratic, colour: "#1a5fb4"}
  REP: {name: Republican, colour: "#c01c28"}
  OTH: {name: Others, pooled: true}

baseline: results-2020.csv      # each state is its own region
apportionment: electoral-votes.csv  # this election's votes, and Maine's and Nebraska's districts
votes:                          # or `polls: {file: polls.csv}`, national or by state
  national: {DEM: 50.5, REP: 47.7, OTH: 1.8}
swing: uniform

errors:                         # RMSEs in points of one party's share: a margin's is twice that
  regional: 2.5                 # a state's, which its districts share
  local: 1                      # each state's or district's own
  region_correlation:           # estimated from these results. Or one number, or a matrix's file
    [results-2004.csv, results-2008.csv, results-2012.csv, results-2016.csv, results-2020.csv]
  turnout: 4                    # s.d. of a state's turnout, in percent

words: {riding: state, seat: electoral vote}
