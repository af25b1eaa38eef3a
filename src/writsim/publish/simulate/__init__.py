"""What `simulate` does around a forecast: its options, a history, a batch and a cluster."""
