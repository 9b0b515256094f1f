"""From a user's card list to the catalog."""
