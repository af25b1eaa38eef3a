# canada.yaml, with each variant that docs/accuracy.md compares.
name: Canada, 2015 to 2025
errors_by: pooled    # as the defaults are, since they must suit any party in any country
elections:
  # These two have national polls only. They are fitted on, but are not in the table.
  - {config: canada-2008.yaml, results: ../../../shared/data/canada/results/2008.csv, scored: false}
  - config: canada-2011.yaml
    results: ../../../shared/data/canada/results/2011.csv
    scored: false
    variants:
      two elections: {predictors: {trend: {trend_since: ../../../shared/data/canada/results/2006.csv}}}
  - {config: canada-2015.yaml, results: ../../../shared/data/canada/results/2015.csv}
  - config: canada-2019.yaml
    results: ../../../shared/data/canada/results/2019.csv
    variants:
      two elections: {predictors: {trend: {trend_since: ../../../shared/data/canada/results/2011-on-2015-map.csv}}}
  - config: canada-2021.yaml
    results: ../../../shared/data/canada/results/2021.csv
    variants:
      two elections: {predictors: {trend: {trend_since: ../../../shared/data/canada/results/2015.csv}}}
  - {config: canada-2025.yaml, results: ../../../shared/data/canada/results/2025.csv}
variants:
  blend: {swing: blend}
  uniform: {swing: uniform}
  proportional: {swing: proportional}
  no pull: {regional_pull: 0}
  no candidates: {candidates: null}
  plain blend: {swing: blend, candidates: null}
  the article's model: {errors: {zero_sum: false, region_correlation: 0}}
