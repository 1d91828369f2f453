"""`kata compare`: `race` runs solutions on `inputs`, and `figures` ranks them."""
