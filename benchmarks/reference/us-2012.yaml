# The US presidential election of 2012 as of its eve, from that year's polls and earlier results.
name: United States 2012
include: us.yaml
baseline: ../../../shared/data/us/results/2008.csv
apportionment: tables/us-2012-votes.csv  # after the 2010 census
polls:
  file: ../../../shared/data/us/polls/2012.csv
  trend: {shared_error: 1.2}  # by the rule in us.yaml
as_of: 2012-11-05
election_date: 2012-11-06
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
    - ../../../shared/data/us/results/2008.csv
