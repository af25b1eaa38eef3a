# Elections that nothing was fitted to or chosen on, forecast with the shipped defaults.
name: Quebec and the UK
fit: false
elections:
  - {config: quebec-2022.yaml, results: ../../../shared/data/quebec/results/2022.csv}
  - {config: uk-2015.yaml, results: ../../../shared/data/uk/results/2015.csv}
  - {config: uk-2017.yaml, results: ../../../shared/data/uk/results/2017.csv}
variants:
  blend: {swing: blend}
  plain blend: {swing: blend, candidates: null}
