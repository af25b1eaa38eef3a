"""Scores, backtests and calibration."""
