"""Bring ordinary text to the tokens of its gold."""
