"""The steps of a growth, the reasons for them and their arithmetic, as plain text."""
