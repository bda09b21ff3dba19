"""The naive Bayes classifier: its counts, its inputs, its held-out rows and its working."""

from bnwidgets.naive_bayes.classifier import NaiveBayes

__all__ = ["NaiveBayes"]
