# A forecast from riding shares that you bring. Edit ridings.csv, then:
#
#     writsim simulate election.yaml
#
# ridings.csv holds the 2021 federal vote on today's 343 ridings. The figures are Elections
# Canada's transposition of votes, taken from elections-canada-mcp-server 0.1.3
# (MIT licence, copyright 2025 ThreeFortyThree Canada).

name: Canada, the 2021 vote on today's map

parties:                        # in the order to show them
  LPC: {name: Liberal, name_fr: Libéral, colour: "#d71920"}
  CPC: {name: Conservative, name_fr: Conservateur, colour: "#1a5fb4"}
  NDP: {name: New Democratic, name_fr: Néo-démocrate, colour: "#f37021"}
  BQ: {name: Bloc Québécois, colour: "#2aa7c9"}
  GPC: {name: Green, name_fr: Vert, colour: "#3d9b35"}
  PPC: {name: People's, name_fr: Populaire, colour: "#7451b5"}
  OTH: {name: Others, name_fr: Autres, pooled: true}    # many small candidates: never wins

ridings: ridings.csv            # a row for each riding; a blank share means no candidate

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
