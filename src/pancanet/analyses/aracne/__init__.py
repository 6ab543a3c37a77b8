"""ARACNe on a cohort: what it needs, and its page."""
