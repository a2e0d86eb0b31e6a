"""Judges a call graph against a traced run. It shares no code with PTA."""
