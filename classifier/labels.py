"""What a word of an address can be. A type word carries its unit's label: `Laoshan District` is level3."""

LABELS = (
    "other",  # placeholders, telephone numbers, directions
    "country",
    "level1",
    "level2",
    "level3",
    "locality",  # a city, town, township, village, dong, gun or suburb that is not a unit
    "postcode",
    "firm",
    "recipient",
    "park",  # an industrial park or development zone
    "building",
    "flat_type",
    "flat_number",
    "floor_type",
    "floor_number",
    "lot",
    "number_sign",
    "house_number",
    "block",  # 3-9-6, 4-chome
    "lane",  # Lane 235, Sec. 2, Moo 5, Km 7
    "street_name",
    "street_type",
    "street_direction",
    "post_box",
    "cedex",
)
INDEX = {label: index for index, label in enumerate(LABELS)}
AREA_LABELS = frozenset({"country", "level1", "level2", "level3", "locality"})
