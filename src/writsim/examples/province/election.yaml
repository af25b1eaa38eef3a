# A template for a province. Everything in it is invented: the ridings, parties, polls and firms.
#
# Replace results.csv with your last election (`writsim import` reads some agencies' files), and
# polls.csv with your polls. Then list your parties, and delete `as_of`.

name: Sample province (invented data)
as_of: 2026-09-30

parties:                        # each code must match results.csv and a column of polls.csv
  BLU: {name: Blue, colour: "#1a5fb4"}
  RED: {name: Red, colour: "#d71920"}
  GRN: {name: Green, colour: "#3d9b35"}
  IND: {name: Independent, colour: "#5f6368"}
  OTH: {name: Others, pooled: true}     # parties that are not listed land here, and never win
  # NEW: {formerly: [OLD1, OLD2]}       # a renamed or merged party

baseline: results.csv           # with no regional polls, one region for every riding will do
polls:
  file: polls.csv
  campaign_start: 2026-09-08    # from then on, polls fade faster
adjustments: adjustments.csv    # special cases, each with a note
# renamed: {Old name: New name} # ridings that changed their name
