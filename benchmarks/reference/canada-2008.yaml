# Canada 2008 as of its eve. Of the results file, `candidates` reads only who ran, not their votes.
name: Canada 2008
parties:
  LPC: {name: Liberal, name_fr: Libéral, colour: "#d71920"}
  CPC: {name: Conservative, name_fr: Conservateur, colour: "#1a5fb4"}
  NDP: {name: New Democratic, name_fr: Néo-démocrate, colour: "#f37021"}
  BQ: {name: Bloc Québécois, colour: "#2aa7c9"}
  GPC: {name: Green, name_fr: Vert, colour: "#3d9b35"}
  IND: {name: Independent, name_fr: Indépendant, colour: "#5f6368"}
  OTH: {name: Others, name_fr: Autres, pooled: true}
baseline: ../../../shared/data/canada/results/2006.csv
candidates: ../../../shared/data/canada/results/2008.csv
polls: {file: ../../../shared/data/canada/polls/2008.csv, campaign_start: 2008-09-07}
as_of: 2008-10-13
election_date: 2008-10-14
