"""Each ruleset's rules as a player reads them. A game's page shows only the lines that hold for its setup."""
