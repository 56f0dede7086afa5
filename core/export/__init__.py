"""A tree in other forms: pictures, rules, an array, Python code, and predictions for a file."""
