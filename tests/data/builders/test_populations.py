import shapely

from geocordon.data.builders.populations import add_populations
from geocordon.data.builders.towns import Town
from geocordon.data.records import Unit


def test_a_unit_takes_the_population_of_the_namesake_that_lies_in_it():
    unit = Unit("34208", 2, "JP-34", "Fuchu", "shi", geometry=shapely.box(133, 34, 134, 35))
    towns = [
        Town(1, "Fuchū", [], 35.7, 139.5, 260_000, []),
        Town(2, "Fuchūchō", ["Fuchu-shi"], 34.6, 133.2, 37_000, []),
        Town(3, "Fukuyama", [], 34.5, 133.4, 460_000, []),
    ]
    add_populations([unit], towns)
    assert unit.population == 37_000
