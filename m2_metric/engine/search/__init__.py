"""Finding the lightest path."""
