"""The Lessons page: short guided lessons over the other pages' scenes, and the glossary."""
