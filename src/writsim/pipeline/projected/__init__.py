"""From a baseline and a vote estimate to every riding's shares."""
