"""Each game's own screens, in a folder that defines VIEW."""
