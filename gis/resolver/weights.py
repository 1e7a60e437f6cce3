"""What evidence is worth, in nats: a chain's score is the log of its odds, and evidence adds up.

What differs by country is in data/spelling. docs/verification.md explains the model.
"""

from geocordon.gis.resolver.index.entries import Naming

# A name is worth the improbability of its letters turning up by chance.
SHORTEST_NAME = 1.5
LONGEST_NAME = 17.0
REUSE_OF_NAMES = 0.15  # how often an unknown place bears a known place's name
NAMING = {
    Naming.NAME: 0.0,
    Naming.WITH_TYPE: 3.5,
    Naming.ALIAS: -0.7,
    Naming.ABBREVIATION: 0.0,
    Naming.FORMER_NAME: -1.0,
    Naming.RESPELLING: -2.5,
    Naming.FORMER_PARENT: -2.0,
    Naming.SHORTENED: -1.0,
}
CONVINCING = 9.0  # from here another spelling of a name weakens the names within it
OWN_COUNTRY = 2.5
OTHER_SPELLING = -0.7
TYPOS = (0.0, -4.0, -10.0, -15.0)
MENDED_PLACE = -3.0  # many a village that the gazetteer lacks is one letter from a town
TRUNCATION = -3.0
COMMON_WORD = -9.0

# The words around it.
TYPE_AGREES = (0.0, 3.0, 3.0, 3.0, 2.0)  # by rank; the gazetteer lacks more towns than counties
TYPE_IS_ITS_OWN = 1.5
TYPE_IS_ANOTHERS = 0.0  # of the same level: towns do become cities
BARE_CITY = 1.0  # Moscow alone is the city, and not the region round it
NEEDS_TYPE = -7.0
TYPE_DISAGREES = -3.0
ANOTHER_NUMBER = -12.0  # Ward 7 is not Ward 1, although Ward alone may be
ROAD = -7.0
PART_OF_LONGER_UNIT = -6.0
PART_OF_LONGER_PLACE = -2.0
PART_OF_UNKNOWN_NAME = -3.0
PART_OF_WORD = -1.5

# The tagger: its log probabilities count in full, down to a floor.
TAGGER_FLOOR = 0.002
TAGGER_AREA = 1.0  # for a word that it is sure names an area
TAGGER_PARK = 0.15  # parks are often named after the unit that holds them
RULED_OUT = -5.8
TAGGER_LEVEL = 0.5
TAGGER_LEVEL_FLOOR = 0.03

# Whole chains.
NOTHING_NAMED = -3.0
ZERO_LOST = -2.0  # a postcode that a spreadsheet may have taken for a number
UNKNOWN_POSTCODE_SHARES = (1.0, 0.7, 0.1, 0.02)

# A lone name, as the log odds that it is a coincidence.
COINCIDENCE = -1.3
SIGN_OF_COINCIDENCE = 1.2
TRUST_IN_LONE_NAME = 0.45  # for each nat by which its chain leads the bare country

# Decisions, as probabilities.
WORTH_KEEPING = 0.03  # a reading less likely than this is no candidate
SURE_ENOUGH = 0.7  # a level is filled when it is this likely
REAL_ALTERNATIVE = 0.15
MODEL_ERROR = 0.005  # no reading of an address is surer than the gazetteer

# Contradictions: what the words that the best chain leaves over must be worth to another chain.
RIVAL = 3.0
CONFLICT = 5.0
WELL_KNOWN = 6.5  # from here a bare name is the city, and no village of its name
WRONG_REGION = -5.5  # the odds of writing one particular wrong level-1 unit
RIVAL_SHARE = 0.03
SURE_PLACE = 2.0  # from here a town's circle stands for the site
SURE_AREA = -1.2  # the tagger's weight under which a name may be a park's or a firm's
SURE_POSTCODE = -1.5  # the tagger's weight from which a number is held against the names

# Countries.
ANY_COUNTRY = -3.0
LONE_NAME = -3.5  # the atlas lacks the small towns that share it
FOREIGN_POSTCODE = -6.0  # beside a lone name, a postcode that does not bear it out
WORTH_A_LOOK = -4.0
COUNTRY_NAMED = 9.0
WRONG_COUNTRY = -7.0
WEAK_AT_HOME = 4.0  # under this score an address is also looked up in the atlas
STRONG_ABROAD = 4.5
NO_COUNTRY = 0.1  # from this chance that no country fits, the site may be anywhere
