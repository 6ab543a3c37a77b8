"""GENIE3 in the workflow: which samples it learns from, the templates made of it, and its page."""
