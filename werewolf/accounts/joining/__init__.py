"""Who may join the site, and whether visitors may read it."""
