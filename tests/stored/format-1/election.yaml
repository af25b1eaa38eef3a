name: An invented election
as_of: 2026-09-30
parties: {A: {name: Amber, colour: "#e07b00"}, B: {name: Blue}, OTH: {pooled: true}}
baseline: results.csv
polls: {file: polls.csv}
errors: {local: {default: 5, A: {Coast: 4}}}
coalitions: {Both: [A, B]}
simulations: 40
