"""A short note on how this run was made."""

from writsim.publish.report.parts import Part
from writsim.publish.report.story import Story


def method(story: Story) -> list[Part]:
    config, model = story.config, story.forecast.model
    simulations = story.language.number(config.simulations)
    errors = ["chances" if model.shares is None else "errors"] if story.has_ridings else []
    if model.errors.unpolled is not None and model.errors.unpolled.any():
        errors.append("unpolled")
    keys = [
        _sources(story),
        ["draws", *errors, *(["list"] if model.party_list else [])],
        ["election_day" if config.election_date else "today", "ranges"],
    ]
    return [" ".join(story.say(f"method.{key}", n=simulations) for key in group) for group in keys]


def _sources(story: Story) -> list[str]:
    config = story.config
    keys: list[str] = [config.polls.method] if config.polls else []
    if config.baseline:
        return [*keys, "swing" if config.polls or config.votes else "unswung"]
    if config.odds:
        return [*keys, "odds"]
    if config.ridings:
        return [*keys, "given"]
    return keys or ["given_vote"]
