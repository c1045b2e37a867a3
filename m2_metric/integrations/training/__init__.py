"""Validation and rewards for the Trainers of transformers and TRL."""
