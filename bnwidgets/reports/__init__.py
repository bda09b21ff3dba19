"""The printed report, and the targets that it shares with the Scenarios page."""
