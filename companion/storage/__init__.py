"""This device's plays on its card: the database, the one merge, the writer and backups."""
