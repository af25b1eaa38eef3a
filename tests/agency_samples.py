"""Invented elections, in the shapes that the agencies publish."""

import json

TABLE_12 = """\
Province,Electoral District Name/Nom de circonscription,Electoral District Number/Numéro de \
circonscription,Candidate/Candidat,Votes Obtained/Votes obtenus,Percentage of Votes Obtained \
/Pourcentage des votes obtenus
Quebec/Québec,North Lake/Lac-Nord,24001,Aimée Une ** Bloc Québécois/Bloc Québécois,4000,40
Quebec/Québec,North Lake/Lac-Nord,24001,Bo Green Liberal/Libéral,1500,15
Quebec/Québec,North Lake/Lac-Nord,24001,Cy Three Independent/Indépendant(e),2500,25
Quebec/Québec,North Lake/Lac-Nord,24001,Di Four No Affiliation/Aucune appartenance,2000,20
Manitoba,Plain--Field,46001,Ed van Five Conservative/Conservateur,7500,75
Manitoba,Plain--Field,46001,Flo Six ** N.D.P./N.P.D.,2500,25
"""

FEED = """\
Downloaded on some day.
Electoral district number - Numéro de la circonscription|Electoral district name|Type of \
results*|Surname - Nom de famille|Middle name(s) - Autre(s) prénom(s)|Given name - Prénom|\
Political affiliation|Votes obtained - Votes obtenus|% Votes obtained - Votes obtenus %
24001|North Lake|judicially certified|One||Al|Liberal|501|50.1
24001|North Lake|judicially certified|Two|B.|Bo|Bloc Québécois|499|49.9
24001|North Lake|preliminary|One||Al|Liberal|400|40
24001|North Lake|preliminary|Two|B.|Bo|Bloc Québécois|600|60
24001|North Lake|validated|One||Al|Liberal|490|49
24001|North Lake|validated|Two|B.|Bo|Bloc Québécois|510|51
60001|Far Hill|preliminary|Three||Cy|Green Party|70|100
*Type of results: a footnote; with, marks.
""".replace("|", "\t")

TRANSPOSITION = """\
"A title"

"2013 FED Number","2013 FED Name","2003 FED Number from which it is constituted","All votes",\
"Liberal votes","Bloc Québécois votes","Other votes"
35001,"Newtown",35007,100,60,0,40
35001,"Newtown",35008,50,45,-0,5

"Notes:"
"""


def _candidate(party, abbreviation, votes):
    return {
        "nom": f"Nom{votes}",
        "prenom": "Un",
        "numeroPartiPolitique": party,
        "abreviationPartiPolitique": abbreviation,
        "nbVoteTotal": votes,
    }


QUEBEC = json.dumps(
    {
        "statistiques": {
            "partisPolitiques": [
                {"numeroPartiPolitique": 1, "nomPartiPolitique": "Parti culinaire du Québec"},
                {"numeroPartiPolitique": 2, "nomPartiPolitique": "Parti conservateur du Québec"},
            ]
        },
        "circonscriptions": [
            {
                "numeroCirconscription": 101,
                "nomCirconscription": "Lac-Nord",
                "candidats": [
                    _candidate(1, "P.C.Q.", 40),
                    _candidate(2, "P.C.Q-E.X.", 30),
                    _candidate(0, "Ind", 25),
                    _candidate(0, "Ind", 24),
                ],
            }
        ],
    }
)
