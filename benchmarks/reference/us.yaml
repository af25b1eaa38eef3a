# The one set of settings behind us-2008.yaml to us-2020.yaml, which include this file.
# Each adds what is fitted on the elections before its eve: the states' correlation, and the shared
# error. That pools the earlier US elections, with other countries' together counted as one more.
# benchmarks/trend_accuracy.py prints it as `fitted_earlier`.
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
