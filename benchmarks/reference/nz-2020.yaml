# New Zealand as of 1 June 2020, on the polls and assumptions of Peter Ellis's forecast of that week.
name: New Zealand 2020
parties:
  Labour: {colour: "#d82a20"}
  National: {colour: "#00529f"}
  Green: {colour: "#098137"}
  NZ First: {colour: "#222222"}
  ACT: {colour: "#c9a500"}
  Maori: {name: Māori, colour: "#8a2b5c"}
  Other: {pooled: true}
words: {riding: electorate}
as_of: 2020-06-01
election_date: 2020-09-19
polls:
  file: ../../../shared/data/nz/polls-to-2020-06-01.csv
  method: trend
  default_sample: 1000
  trend:
    design_effect: 2
    poll_error: 0
    house_effect: 3
    shared_error: 0  # his model has none; writsim's default would add one
    method_changes: {Reid Research: 2017-01-01}
    anchors:
      - date: 2011-11-26
        shares: {National: 47.31, Labour: 27.48, Green: 11.06, NZ First: 6.59, ACT: 1.07, Maori: 1.43, Other: 5.06}
      - date: 2014-09-20
        shares: {National: 47.04, Labour: 25.13, Green: 10.70, NZ First: 8.66, ACT: 0.69, Maori: 1.32, Other: 6.46}
      - date: 2017-09-23
        shares: {National: 44.45, Labour: 36.89, Green: 6.27, NZ First: 7.20, ACT: 0.50, Maori: 1.18, Other: 3.51}
    priors:
      - {party: Labour, mean: 35.6, scale: 3.4, degrees: 4}
list_seats:
  seats: 120
  threshold: 5
  # He gives Labour 79 to 92% in each Māori seat. The table uses the middle of that range.
  electorates: tables/nz-2020-electorates.csv
coalitions:
  Labour alone: [Labour]
  Labour + Green: [Labour, Green]
  Labour + Green + NZ First: [Labour, Green, NZ First]
  National + ACT: [National, ACT]
