# The 2025 federal election as it looked on its eve: the 2021 vote, swung to the final polls.
#
#     writsim simulate election.yaml
#
# results-2021.csv is Elections Canada's transposition of the 2021 vote onto today's 343 ridings,
# taken from elections-canada-mcp-server 0.1.3 (MIT licence, copyright 2025 ThreeFortyThree Canada).

name: Canada 2025
as_of: 2025-04-27
election_date: 2025-04-28       # without this, a run is "if held today"

parties:                        # in the order to show them
  LPC: {name: Liberal, name_fr: Libéral, colour: "#d71920"}
  CPC: {name: Conservative, name_fr: Conservateur, colour: "#1a5fb4"}
  NDP: {name: New Democratic, name_fr: Néo-démocrate, colour: "#f37021"}
  BQ: {name: Bloc Québécois, colour: "#2aa7c9"}
  GPC: {name: Green, name_fr: Vert, colour: "#3d9b35"}
  PPC: {name: People's, name_fr: Populaire, colour: "#7451b5"}
  OTH: {name: Others, name_fr: Autres, pooled: true}    # many small candidates: never wins

baseline: results-2021.csv      # the last election: a row for each candidate

# writsim's average of the published polls on 27 April 2025. No one polls the North, so it follows
# the nation. To average polls of your own, replace this with: polls: {file: polls.csv}
votes:
  national: {LPC: 42.7, CPC: 38.7, NDP: 8.5, BQ: 5.9, GPC: 1.9, PPC: 1.6}
  ATL: {LPC: 55.7, CPC: 34.3, NDP: 6.7, GPC: 1.6, PPC: 1.6}
  QC: {LPC: 40.0, CPC: 24.0, NDP: 5.9, BQ: 25.8, GPC: 2.0, PPC: 1.7}
  ON: {LPC: 48.2, CPC: 40.3, NDP: 7.8, GPC: 2.2, PPC: 1.5}
  SKMB: {LPC: 35.7, CPC: 48.4, NDP: 11.9, GPC: 1.8, PPC: 2.1}
  AB: {LPC: 27.1, CPC: 59.8, NDP: 9.0, GPC: 1.5, PPC: 2.5}
  BC: {LPC: 41.9, CPC: 39.1, NDP: 13.8, GPC: 3.0, PPC: 1.9}

coalitions:                     # each gets its odds of a majority
  Liberal + NDP: [LPC, NDP]
  Conservative + Bloc: [CPC, BQ]

# Errors are RMSEs in percentage points. Each has a measured default, so all can be left out.
# errors:
#   regional: {default: 3, CPC: {default: 3.5, AB: 6}}  # shared by a region's ridings
#   local: 5.5                                          # each riding's own
#   region_correlation: 0.5                             # how far regions miss together

simulations: 5000
seed: 0                         # keep it fixed, so that numbers move only when inputs do

report:                         # for `writsim report`: regions in full, west to east, and in French
  regions: {BC: British Columbia, AB: Alberta, SKMB: Prairies, ON: Ontario, QC: Quebec,
            ATL: Atlantic, NORTH: North}
  french: {British Columbia: Colombie-Britannique, Quebec: Québec, Atlantic: Atlantique,
           North: Nord, LPC: PLC, CPC: PCC, NDP: NPD, GPC: PVC}
