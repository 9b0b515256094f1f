"""Reading, editing and writing deck lists."""
