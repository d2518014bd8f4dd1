"""Score sheets: the shipped ones, the owner's files, and the list of them."""
