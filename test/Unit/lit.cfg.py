"""Marks this folder as a suite of its own, so that lit looks for its site configuration."""
