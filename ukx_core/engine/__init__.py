"""From one text and the user's settings to its ranking."""
