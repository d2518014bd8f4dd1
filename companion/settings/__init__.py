"""Reading and changing the settings file."""
