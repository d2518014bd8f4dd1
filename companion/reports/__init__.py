"""Says what plays add up to: standings as text, and statistics."""
