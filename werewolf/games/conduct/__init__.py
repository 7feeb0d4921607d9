"""House rules, cards for missed rounds, and what moderation may ask about games."""
