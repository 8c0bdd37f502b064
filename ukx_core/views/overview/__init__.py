"""The overview of a collection: its pictures, what a click on them lists, and its file."""
