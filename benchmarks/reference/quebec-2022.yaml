# Quebec 2022, swung from 2018 to the actual provincial vote: the reference data has no Quebec polls.
name: Quebec 2022
parties:
  CAQ: {name: Coalition avenir Québec, colour: "#1e9bd7"}
  PLQ: {name: Liberal, name_fr: Parti libéral, colour: "#d71920"}
  QS: {name: Québec solidaire, colour: "#f37021"}
  PQ: {name: Parti québécois, colour: "#004c9d"}
  PCQ: {name: Conservative, name_fr: Parti conservateur, colour: "#7451b5"}
  PVQ: {name: Green, name_fr: Parti vert, colour: "#3d9b35"}
  IND: {name: Independent, name_fr: Indépendant, colour: "#5f6368"}
  OTH: {name: Others, name_fr: Autres, pooled: true}
baseline: ../../../shared/data/quebec/results/2018.csv
candidates: ../../../shared/data/quebec/results/2022.csv
renamed: {Bourget: Camille-Laurin}
votes:
  national: {CAQ: 41.0, PLQ: 14.4, QS: 15.4, PQ: 14.6, PCQ: 12.9}
as_of: 2022-10-02
election_date: 2022-10-03
