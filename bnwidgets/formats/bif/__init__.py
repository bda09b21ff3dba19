"""BIF, the Bayesian Interchange Format."""
