"""Pictures as SVG. They take the page's text colour, and need no script, font or stylesheet."""
