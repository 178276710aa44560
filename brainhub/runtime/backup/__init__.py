"""One file that holds an installation: its rows, its files and its secret key."""
