"""Gold from plain sources and corrections."""
