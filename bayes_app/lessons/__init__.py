"""Guided lessons: plain text files, played as a banner above the pages."""
