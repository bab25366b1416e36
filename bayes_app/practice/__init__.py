"""Practice problems with fresh numbers, checked answers and worked solutions."""
