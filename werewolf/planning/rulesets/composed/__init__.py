"""The setup builder for composed games, with its catalogue of roles and its sandbox."""
