"""Evaluations that accept any network."""
