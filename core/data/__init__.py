"""The typed table that a tree learns from: features, samples, held-out rows and generators."""
