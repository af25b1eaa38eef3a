"""Config in, forecast out: the one place that wires the stages together."""
