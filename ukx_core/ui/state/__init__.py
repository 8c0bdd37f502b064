"""What a visitor has chosen or typed, and the results that were made from it."""
