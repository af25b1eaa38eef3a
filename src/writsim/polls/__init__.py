"""From polls to regional votes: the weighted average and the latent trend."""
