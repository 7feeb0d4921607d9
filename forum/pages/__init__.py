"""What the pages show. The thread page is asked for far more than any other, so its parts are built for speed."""
