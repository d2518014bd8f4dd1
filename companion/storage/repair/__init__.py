"""Mending the stored plays, and reading earlier versions of them."""
