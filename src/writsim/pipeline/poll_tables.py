"""The vote estimate on its own, with no seats."""

import pandas as pd

from writsim.config.load import Job
from writsim.pipeline.projected.evidence import read_evidence
from writsim.pipeline.projected.swinging import Swing
from writsim.pipeline.votes.estimate import estimate_votes, read_source, votes_table, whole_country
from writsim.problems import InputError


def poll_tables(job: Job) -> dict[str, pd.DataFrame]:
    """`votes`, and the tables that show what each poll did to it."""
    config = job.config
    if not (config.polls or config.votes):
        job.add((), "no polls. Give `polls: {file: FILE}`.")
        raise InputError(*job.problems.errors)
    if config.baseline:
        evidence = read_evidence(job)
        estimate = estimate_votes(job, evidence.source)
        regions = evidence.geography.regions
        regional, national = Swing(job, evidence, estimate.votes).full_estimate()
    else:
        context = whole_country(config)
        estimate = estimate_votes(job, read_source(job, context))
        regions = context.geography.regions
        regional, national = estimate.votes.regional, estimate.votes.national
    votes = votes_table(config, regions, regional, national, estimate.bands)
    return {"votes": votes, **estimate.tables}
