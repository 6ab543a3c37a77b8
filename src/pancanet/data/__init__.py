"""Download, read, identify, normalise and simulate data."""
