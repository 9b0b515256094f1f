"""The lab's results in words, tables and charts, for the terminal or for a web page."""
