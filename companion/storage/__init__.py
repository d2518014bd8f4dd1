"""Where plays are kept: the database, its backups, and records to carry them elsewhere."""
