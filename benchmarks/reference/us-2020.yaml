# The US presidential election of 2020 as of its eve, from that year's polls and earlier results.
name: United States 2020
include: us.yaml
baseline: ../../../shared/data/us/results/2016.csv
polls:
  file: ../../../shared/data/us/polls/2020.csv
  trend: {shared_error: 1.5}  # by the rule in us.yaml
as_of: 2020-11-02
election_date: 2020-11-03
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
    - ../../../shared/data/us/results/2012.csv
    - ../../../shared/data/us/results/2016.csv
