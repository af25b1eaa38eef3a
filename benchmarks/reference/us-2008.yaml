# The US presidential election of 2008 as of its eve, from that year's polls and earlier results.
name: United States 2008
include: us.yaml
baseline: ../../../shared/data/us/results/2004.csv
apportionment: tables/us-2008-votes.csv  # the baseline has no districts
polls:
  file: ../../../shared/data/us/polls/2008.csv
  trend: {shared_error: 1.6}  # by the rule in us.yaml
as_of: 2008-11-03
election_date: 2008-11-04
errors:
  region_correlation:
    - ../../../shared/data/us/results/1976.csv
    - ../../../shared/data/us/results/1980.csv
    - ../../../shared/data/us/results/1984.csv
    - ../../../shared/data/us/results/1988.csv
    - ../../../shared/data/us/results/1992.csv
    - ../../../shared/data/us/results/1996.csv
    - ../../../shared/data/us/results/2000.csv
    - ../../../shared/data/us/results/2004.csv
