"""Methods that turn a cohort into a network."""
