"""Upstream regulators of a prognostic signature, as in the colorectal cancer paper."""
