"""Tests and regressions that several methods share."""
