"""The card catalog: storage, import, export and search."""
