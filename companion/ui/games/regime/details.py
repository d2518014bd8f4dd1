from companion.open_play import Detail
from language import N_

TOTALS = Detail("totals", N_("Enter totals, not cards"))
