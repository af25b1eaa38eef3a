"""The latent poll trend: true support as a random walk that polls measure with noise and bias.

readings -> design -> (variances -> posterior -> learning) -> path and draws. `model.fit_trend` is
the way in, and docs/trend.md gives the equations.
"""
