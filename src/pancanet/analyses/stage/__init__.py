"""Tumour stage and the per-patient networks: the two case studies of the DysRegNet paper."""
