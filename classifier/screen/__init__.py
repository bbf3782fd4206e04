"""The quick first look that `clte filter` takes at a row: words as integers, a compiled kernel, and boosted trees."""
