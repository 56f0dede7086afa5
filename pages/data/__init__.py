"""The Data page: see how a table was read, mend it, or make one."""
