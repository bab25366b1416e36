"""The hierarchical model: many groups that borrow strength from each other."""
