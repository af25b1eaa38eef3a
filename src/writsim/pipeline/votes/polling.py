"""A config's polls: read, cut at a date, freed of the undecided, and averaged."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pandas as pd

from writsim.config.load import Job
from writsim.config.polls import PollSettings
from writsim.election import NATIONAL, Flags, Geography, Polls
from writsim.inputs.polls import PollRows, read_polls
from writsim.inputs.votes import area_lookup
from writsim.names import listing, name_key
from writsim.polls.average import WHOLE_COUNTRY, Average, average
from writsim.polls.blanks import in_doubt, unfolded
from writsim.polls.decided import decided_shares
from writsim.polls.weights import Weighting

OTHERS_WITHOUT_BASELINE = 2.0
NEAR_DAYS = 60


@dataclass(frozen=True)
class PollContext:
    """What a baseline adds to the reading of polls."""

    geography: Geography
    smaller_areas: Sequence[str] = ()
    find_riding: Callable[[str], str | None] = lambda text: None
    region_of: Callable[[str], str] = lambda area: area


@dataclass(frozen=True)
class Polling:
    job: Job
    settings: PollSettings
    context: PollContext
    rows: PollRows

    @classmethod
    def read(
        cls,
        job: Job,
        context: PollContext,
        file: str | None = None,
        as_of: datetime.date | None = None,
    ) -> "Polling":
        """The config's polls as of its date, unless another file or date is given."""
        config = job.config
        assert config.polls is not None
        areas = [*context.geography.regions, *context.smaller_areas]
        lookup = area_lookup(areas)
        heirs = {
            name_key(old): heir
            for heir, code in enumerate(config.party_axis.codes)
            for old, part in config.parties[code].formerly.items()
            if part == 1
        }
        rows = read_polls(
            job.reader,
            file or config.polls.file,
            config.party_axis,
            config.party_names,
            find_area=lambda text: lookup.get(name_key(text)) or context.find_riding(text),
            areas=list(dict.fromkeys([NATIONAL, *areas])),
            heirs=heirs,
            as_of=as_of or config.as_of,
            date_order=config.date_order,
        )
        return cls(job, config.polls, context, rows)

    def counted(self, day: datetime.date | None = None) -> Flags:
        ended = self.rows.polls.ends <= np.datetime64(day or "9999")
        return np.asarray((self.rows.left_out == "") & ended)

    def decided(self, day: datetime.date | None = None) -> Polls:
        """The rows that count, as shares of decided voters."""
        kept = self.counted(day)
        return self._all_decided if np.array_equal(kept, self.counted()) else self._decide(kept)

    @cached_property
    def _all_decided(self) -> Polls:
        return self._decide(self.counted())

    def _decide(self, kept: Flags) -> Polls:
        rows, geography = self.rows, self.context.geography
        polls = select(rows.polls, kept)
        others = self.settings.others
        if others is None and geography.last is not None:
            others = 100 - float(geography.weights @ geography.last.sum(axis=1))
        elif others is None:
            others = 0.0 if self.job.config.party_axis.pooled.any() else OTHERS_WITHOUT_BASELINE
        elif geography.last is not None:  # the setting stands for the pooled parties' past too
            pooled = self.job.config.party_axis.pooled
            others *= np.isnan(polls.shares[:, pooled]).all()
            geography = replace(geography, last=geography.last * ~pooled)
        undecided, unlisted = rows.undecided[kept], rows.unlisted[kept]
        region_of = self.context.region_of
        shares = decided_shares(polls, undecided, unlisted, geography, others, region_of)
        return unfolded(replace(polls, shares=shares), self.job.config.party_axis.pooled)

    def regional(self) -> Polls:
        """The decided rows of the nation and its regions, without those of smaller areas."""
        polls, areas = self.decided(), {NATIONAL, *self.context.geography.regions}
        return select(polls, np.array([area in areas for area in polls.areas], dtype=bool))

    def average(self, day: datetime.date) -> Average:
        settings, polls = self.settings, self.decided(day)
        campaign = settings.campaign_start is not None and day >= settings.campaign_start
        weighting = Weighting(
            settings.campaign_full_weight_days if campaign else settings.full_weight_days,
            settings.campaign_daily_decay if campaign else settings.daily_decay,
            settings.sample_weight,
            settings.sample_cap,
            settings.rating_weight,
        )
        rated = {name_key(firm): rating for firm, rating in settings.ratings.items()}
        ratings = [rated.get(name_key(firm), settings.default_rating) for firm in polls.pollsters]
        sizes = np.nan_to_num(polls.sample_sizes, nan=settings.default_sample)
        quality = weighting.quality(sizes, np.array(ratings))
        return average(polls, quality, self.context.geography, weighting, np.datetime64(day))

    def average_near(self, day: datetime.date) -> Average | None:
        """The average on a past day, or else just after it. None where no poll is that near."""
        gaps = (self.regional().ends - np.datetime64(day)).astype(int)
        if ((gaps <= 0) & (gaps >= -NEAR_DAYS)).any():
            return self.average(day)
        later = gaps[(gaps > 0) & (gaps <= NEAR_DAYS)]
        return self.average(day + datetime.timedelta(int(later.min()))) if len(later) else None

    def check(self) -> None:
        """Refuse polls that cannot give an estimate, and warn of ones that give a doubtful one."""
        config, problems, name = self.job.config, self.job.problems, self.settings.file
        polls = self.regional()
        if not len(polls):
            problems.add(
                name,
                f"no national or regional poll had ended by {config.as_of} (the first row ends on "
                f"{self.rows.polls.ends.min()}). Set a later `as_of`, or add polls.",
            )
            return
        self._warn_of_age(polls)
        if unpolled := config.parties_without(polls.shares):
            problems.notes.append(
                f"No poll in {name} reports {listing(unpolled)}, which gets a part of what the "
                "other parties leave."
            )
        for party in in_doubt(polls, config.party_axis.pooled):
            problems.warnings.append(
                f"The newest polls in {name} leave {config.party_axis.codes[party]} blank, and no "
                "room for it, so it keeps its earlier share. If it has withdrawn, write 0."
            )
        firms = set(map(name_key, self.rows.polls.pollsters))
        if unknown := [firm for firm in self.settings.ratings if name_key(firm) not in firms]:
            problems.notes.append(f"{name} has no poll by {listing(unknown)}, in polls.ratings.")

    def _warn_of_age(self, polls: Polls) -> None:
        as_of, geography = self.job.config.as_of, self.context.geography
        ages = (np.datetime64(as_of) - polls.ends).astype(int)
        recent = set(polls.areas[ages <= self.settings.stale_days])
        covered = geography.weights @ [region in recent for region in geography.regions]
        if recent and (NATIONAL in recent or covered >= WHOLE_COUNTRY):
            return
        # Recent polls of some regions still leave the others to follow an old national one.
        if len(ends := polls.ends[polls.areas == NATIONAL] if recent else polls.ends):
            newest, kind = ends.max().item(), "national poll" if recent else "poll"
            self.job.problems.warnings.append(
                f"The newest {kind} in {self.settings.file} ended on {newest}, "
                f"{(as_of - newest).days} days before {as_of}."
            )

    def weights_table(self, found: Average) -> pd.DataFrame:
        """Each row's share of its area's weight, or why it was left out. Newest first."""
        polls, kept = self.rows.polls, self.counted()
        weights, shares = np.zeros((2, len(polls)))
        weights[kept], shares[kept] = found.weights, found.weight_shares
        decided = np.full_like(polls.shares, np.nan)
        decided[kept] = self.decided().shares
        faded = kept & (shares.round(6) == 0)
        codes = self.job.config.party_axis.codes
        table = {
            "pollster": polls.pollsters,
            "start": polls.starts.astype(str),
            "end": polls.ends.astype(str),
            "region": polls.areas,
            "sample_size": pd.Series(polls.sample_sizes.round()).astype("Int64"),
            "weight": weights.round(6),
            "weight_share": shares.round(6),
            "left_out": np.where(faded, "too old to count", self.rows.left_out),
            **{code: decided[:, codes.index(code)].round(2) for code in self.job.config.parties},
        }
        return pd.DataFrame(table)[::-1].reset_index(drop=True)


def select(polls: Polls, rows: Flags) -> Polls:
    return Polls(*(getattr(polls, field.name)[rows] for field in fields(polls)))
