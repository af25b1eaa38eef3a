# The one set of settings behind us-2008.yaml to us-2020.yaml, which include this file.
parties:
  DEM: {name: Democratic, colour: "#1a5fb4"}
  REP: {name: Republican, colour: "#d71920"}
  OTH: {name: Others, pooled: true}
words: {riding: state, seat: electoral vote}
swing: uniform
polls: {method: trend}
errors:
  # A state is its own region, so only the two that split their votes need a local error (a guess).
  local: {default: {default: 0, ME: 2, NE: 2}}
