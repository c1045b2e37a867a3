"""Warnings about input that scores without error but is probably not what its owner meant."""
