# The poll trend, with and without anchors, beside the average. All three use the same polls, which
# for 2015 are national only. Each anchor is the election before, with its own campaign's polls.
name: Canada, the trend against the average
errors_by: pooled
variants:
  trend: {polls: {method: trend}}
  anchored: {polls: {method: trend}}
elections:
  - config: canada-2015.yaml
    results: ../../../shared/data/canada/results/2015.csv
    set: {votes: null, polls: {file: ../../../shared/data/canada/polls/2015.csv, campaign_start: 2015-08-02}}
    variants:
      anchored:
        polls.trend.anchors:
          - date: 2011-05-02
            results: ../../../shared/data/canada/results/2011.csv
            polls: ../../../shared/data/canada/polls/2011.csv
  - config: canada-2019.yaml
    results: ../../../shared/data/canada/results/2019.csv
    variants:
      anchored:
        polls.trend.anchors:
          - date: 2015-10-19
            results: ../../../shared/data/canada/results/2015.csv
            polls: ../../../shared/data/canada/polls/2015.csv
  - config: canada-2021.yaml
    results: ../../../shared/data/canada/results/2021.csv
    variants:
      anchored:
        polls.trend.anchors:
          - date: 2019-10-21
            results: ../../../shared/data/canada/results/2019.csv
            polls: ../../../shared/data/canada/polls/2019.csv
  - config: canada-2025.yaml
    results: ../../../shared/data/canada/results/2025.csv
    variants:
      anchored:
        polls.trend.anchors:
          - date: 2021-09-20
            results: ../../../shared/data/canada/results/2021.csv
            polls: ../../../shared/data/canada/polls/2021.csv
