"""What follows a closed step: stories, private results and the next step."""
