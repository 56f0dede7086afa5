"""From files to typed tables, and from tables to the arrays that a tree grows on."""
