"""What a table may choose to count in Reign, besides the turns."""

from companion.open_play import Detail
from language import N_

ARMIES = Detail("armies", N_("Count armies"))
STONES = Detail("stones", N_("Count Power Stones"))
