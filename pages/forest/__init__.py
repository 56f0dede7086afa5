"""The Forest page: see how unstable one tree is, then add trees one at a time."""
