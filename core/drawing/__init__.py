"""Finished records in, figures and markup out."""
