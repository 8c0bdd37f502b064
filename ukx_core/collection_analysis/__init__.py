"""What a collection is about: its themes, the differences between its groups, and its trends."""
