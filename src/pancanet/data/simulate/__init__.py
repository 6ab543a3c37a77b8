"""The demo study: simulated cohorts with a planted truth."""
