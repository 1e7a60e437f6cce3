"""Training sees as many spoilt addresses as valid ones. Scores suppose that nine in ten are valid."""

import math

PRIOR = 0.9
PRIOR_LOG_ODDS = math.log(PRIOR / (1 - PRIOR))
