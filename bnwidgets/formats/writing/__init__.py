"""What the writers share: names and text that fit a format, and notes on what was changed."""
