"""The checks that `doctor` makes. Each yields findings about one part."""
