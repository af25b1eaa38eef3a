"""Forecast elections seat by seat."""
