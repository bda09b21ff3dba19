"""XMLBIF, the XML form of the Bayesian Interchange Format."""
