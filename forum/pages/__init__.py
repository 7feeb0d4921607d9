"""Builds what the pages show. The thread page is by far the busiest, so its parts are built for speed."""
