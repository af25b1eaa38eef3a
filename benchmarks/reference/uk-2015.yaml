# The UK in 2015, swung from 2010 to the actual national vote: the reference data has no UK polls.
name: UK 2015
parties: [Con, Lab, LD, UKIP, Green, SNP, PC, DUP, SF, SDLP, UUP, APNI, Spk, Ind]
words: {riding: constituency}
baseline: ../../../shared/data/uk/results/2010.csv
candidates: ../../../shared/data/uk/results/2015.csv
votes:
  national: {Con: 36.8, Lab: 30.4, UKIP: 12.6, LD: 7.9, SNP: 4.7, Green: 3.8, PC: 0.6}
as_of: 2015-05-06
election_date: 2015-05-07
