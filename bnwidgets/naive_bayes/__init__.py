"""The naive Bayes classifier: its counts, its inputs, its held-out rows and its working."""
