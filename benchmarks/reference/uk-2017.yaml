# The UK in 2017, swung from 2015 to the actual national vote: the reference data has no UK polls.
name: UK 2017
parties: [Con, Lab, LD, UKIP, Green, SNP, PC, DUP, SF, SDLP, UUP, APNI, Spk, Ind]
words: {riding: constituency}
baseline: ../../../shared/data/uk/results/2015.csv
candidates: ../../../shared/data/uk/results/2017.csv
votes:
  national: {Con: 42.3, Lab: 40.0, LD: 7.4, SNP: 3.0, UKIP: 1.8, Green: 1.6, PC: 0.5}
as_of: 2017-06-07
election_date: 2017-06-08
