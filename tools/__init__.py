"""Programs for developers. The site does not import them."""
