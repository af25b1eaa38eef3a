"""The error model, random streams, the engine and seat rules."""
