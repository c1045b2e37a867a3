"""Span matching: cut a hypothesis into edits without the gold, then compare them exactly."""
