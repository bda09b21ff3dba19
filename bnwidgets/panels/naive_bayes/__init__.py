"""A naive Bayes prediction, worked out."""
