"""The analyses of the TranNet paper."""
