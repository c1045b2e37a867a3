"""What lies behind a score: significance, error types and corrected text."""
