"""Lessons, exercises, the glossary, and building a tree by hand."""
