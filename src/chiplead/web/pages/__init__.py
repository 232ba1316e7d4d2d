"""The site: a module for each part, with its templates and static files. None of these routes is public."""
