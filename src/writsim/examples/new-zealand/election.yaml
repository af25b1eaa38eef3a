# A mixed-member proportional house, under New Zealand's rules. Edit the votes, then:
#
#     writsim simulate election.yaml
#     writsim allocate votes-2023.csv   # the same rule, as a calculator
#
# The party vote is the result of 2023 (Electoral Commission), rounded. The chances in
# electorates.csv are invented.

name: New Zealand, the 2023 party vote

parties:
  National: {colour: "#00529f"}
  Labour: {colour: "#d82a20"}
  Green: {colour: "#098137"}
  ACT: {colour: "#c9a400"}
  NZ First: {colour: "#444444"}
  Māori: {name: Te Pāti Māori, colour: "#8a1c1c"}
  Other: {pooled: true}         # counts toward the vote, and never wins a seat

votes:                          # or `polls: {file: polls.csv}`
  national: {National: 38.1, Labour: 26.9, Green: 11.6, ACT: 8.6, NZ First: 6.1, Māori: 3.1, Other: 5.6}

errors:
  regional: 1.8                 # RMSE of the party vote, in points. Small parties get less

list_seats:
  seats: 120                    # the whole house, before any overhang
  method: sainte-lague          # or dhondt
  threshold: 5                  # percent of the party vote
  waiver: 1                     # electorates that excuse a party from the threshold
  overhang: true                # the house grows when a party wins more electorates than its due
  electorates: electorates.csv  # only those that could bring a waiver or an overhang

coalitions:                     # the leading party first. NZ First is with both, so it is a kingmaker
  National + ACT: [National, ACT]
  National + ACT + NZ First: [National, ACT, NZ First]
  Labour + Green + Māori: [Labour, Green, Māori]
  Labour + Green + Māori + NZ First: [Labour, Green, Māori, NZ First]

words: {riding: electorate}
