"""Datasets, the Trainer and the Hub. Their libraries are imported only when used."""
