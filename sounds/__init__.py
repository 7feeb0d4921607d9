"""Makes the table's sounds. `python -m sounds` writes them to the table's static folder; the site only serves them."""
