"""What the pages share: widgets that show state, and components that paint slots."""
