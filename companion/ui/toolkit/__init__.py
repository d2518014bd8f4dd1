"""A small immediate-mode toolkit. It knows no game and no storage."""
