"""Rating every card of a set at once, and finding where the strong and the weak would be fair."""
