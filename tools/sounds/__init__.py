"""Makes the table's sounds. `python -m tools.sounds` writes them to `static/table/sounds`."""
