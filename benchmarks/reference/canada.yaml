# The federal elections that the shipped defaults are fitted on, and that docs/accuracy.md reports.
name: Canada, 2015 to 2025
errors_by: pooled    # as the defaults are, since they must suit any party in any country
elections:
  # These two have national polls only. They are fitted on, but are not in the table.
  - {config: canada-2008.yaml, results: ../../../shared/data/canada/results/2008.csv, scored: false}
  - {config: canada-2011.yaml, results: ../../../shared/data/canada/results/2011.csv, scored: false}
  - {config: canada-2015.yaml, results: ../../../shared/data/canada/results/2015.csv}
  - {config: canada-2019.yaml, results: ../../../shared/data/canada/results/2019.csv}
  - {config: canada-2021.yaml, results: ../../../shared/data/canada/results/2021.csv}
  - {config: canada-2025.yaml, results: ../../../shared/data/canada/results/2025.csv}
