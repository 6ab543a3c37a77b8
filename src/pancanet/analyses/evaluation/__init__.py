"""The evaluation page that any network gets."""
