"""Data arriving one observation at a time, and several priors learning from them."""
