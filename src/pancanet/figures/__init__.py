"""Plot types, in one style."""
