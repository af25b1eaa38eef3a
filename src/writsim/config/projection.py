"""Settings for turning a baseline into a projection."""

from typing import Annotated

from pydantic import AfterValidator, Field

from writsim.config.fields import Distinct, Number, Points, Section, Share, Text


class SpecialCases(Section):
    """The points that a party gains in each kind of case."""

    retiring: Points = -3.5
    defeated: Points = -2.0
    incumbent: Points = 2.0
    floor_crosser: Points = 5.0
    leader: Points = 8.0
    leader_exit: Points = -6.0
    star: Points = 3.0
    independent: Share = 20.0
    by_election_error: Annotated[Number, Field(ge=1, le=5)] = 1.25

    @property
    def sizes(self) -> dict[str, float]:
        return self.model_dump(exclude={"by_election_error"})


def _at_most_all(transfers: dict[str, float]) -> dict[str, float]:
    total = sum(transfers.values())
    if total > 100.001 or 0 < total <= 1:
        raise ValueError(f"these total {total:g}. Give percentages that total at most 100.")
    return transfers


Transfers = dict[Text, Annotated[dict[Text, Share], Distinct, AfterValidator(_at_most_all)]]
