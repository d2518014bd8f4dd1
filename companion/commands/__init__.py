"""The command line, and the slow jobs that the screen asks for."""
