# A template for the next federal election. It runs at once, on stand-in data. To make it real:
#
#   1. writsim import 2025 --out results.csv
#      Until then results.csv is the 2021 vote on today's map (Elections Canada's figures, from
#      elections-canada-mcp-server 0.1.3, MIT licence, copyright 2025 ThreeFortyThree Canada).
#   2. Replace the rows of polls.csv. They are invented, and so are the firms.
#   3. Change `name`, and delete `as_of` so that each run is as of its own day.

name: "Canada (sample: 2021 baseline, invented polls)"
as_of: 2026-09-30

parties:                        # in the order to show them
  LPC: {name: Liberal, name_fr: Libéral, colour: "#d71920"}
  CPC: {name: Conservative, name_fr: Conservateur, colour: "#1a5fb4"}
  NDP: {name: New Democratic, name_fr: Néo-démocrate, colour: "#f37021"}
  BQ: {name: Bloc Québécois, colour: "#2aa7c9"}
  GPC: {name: Green, name_fr: Vert, colour: "#3d9b35"}
  PPC: {name: People's, name_fr: Populaire, colour: "#7451b5"}
  OTH: {name: Others, name_fr: Autres, pooled: true}    # many small candidates: never wins

baseline: results.csv
polls:
  file: polls.csv               # a row for each poll, and one for each of its regions
  method: average               # or trend
  # campaign_start: 2029-09-09  # from then on, polls fade faster
  # ratings: {Sample Firm A: A-, Sample Firm B: 0.6}
adjustments: adjustments.csv    # retirements, star candidates, by-elections
# candidates: candidates.csv    # once nominations close: who is on the ballot
# election_date: 2029-10-15     # forecast that day, in place of "if held today"

report:                         # for `writsim report`: regions in full, west to east, and in French
  regions: {BC: British Columbia, AB: Alberta, SKMB: Prairies, ON: Ontario, QC: Quebec,
            ATL: Atlantic, NORTH: North}
  french: {British Columbia: Colombie-Britannique, Quebec: Québec, Atlantic: Atlantique,
           North: Nord, LPC: PLC, CPC: PCC, NDP: NPD, GPC: PVC}
