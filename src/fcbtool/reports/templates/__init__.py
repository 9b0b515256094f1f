"""The Jinja templates of the web pages."""
