"""The level classifier's data: the paper's table of components, and other ways of writing them."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from geocordon.classifier.generator import Area, Generator
from geocordon.classifier.generator.naming import Namer
from geocordon.classifier.generator.typos import mistype
from geocordon.classifier.training.recipe import Fold, Job, TrainingError
from geocordon.data.folding import fold
from geocordon.data.pack import read_catalogue

OWN_CLASSIFIERS = ("CN", "JP", "KH", "KR")
TEST = Fold(0, 5)
# The paper's table has about three addresses for each of China's lowest units, and a fifth of it is the test.
_ADDRESSES_A_UNIT = 3


class Component(NamedTuple):
    country: str
    area: Area

    @property
    def name(self) -> tuple[str, str]:
        return self.country, fold(self.area.name)


class Components:
    """The country and units of every address in the table, one to a row, so that names repeat."""

    def __init__(self, job: Job) -> None:
        others = sorted(set(read_catalogue()["country"].to_pylist()) - set(OWN_CLASSIFIERS))
        countries = [job.country] if job.country else others
        self.rows: list[Component] = []
        self._namers: dict[str, Namer] = {}
        for done, country in enumerate(countries, 1):
            pack = job.gazetteer(country)
            generator = Generator(pack._replace(places=pack.places[:0], postcodes=pack.postcodes[:0]))
            self._namers[country] = generator.namer
            for leaf in sorted(generator.areas.leaves):
                chain = (generator.nation, *generator.areas.chain(leaf.code))
                self.rows += [Component(country, area) for area in chain] * _ADDRESSES_A_UNIT
            job.progress("Reading the gazetteer", done, len(countries))
        if not any(row.area.level for row in self.rows):
            raise TrainingError(f"the gazetteer has no units in {job.country}")

    def split(self, seed: int, *, unseen: bool) -> tuple[list[Component], list[Component]]:
        """Return training and test rows: split by row as in the paper, or so that no name is in both."""
        if not unseen:
            training, test = TEST.split(len(self.rows), seed)
            return [self.rows[at] for at in training], [self.rows[at] for at in test]
        names = sorted({fold(area.name) for _, area in self.rows if area.level})
        withheld = {names[at] for at in TEST.split(len(names), seed)[1]}
        is_test = {row: fold(row.area.name) in withheld for row in dict.fromkeys(self.rows)}
        return [row for row in self.rows if not is_test[row]], [row for row in is_test if is_test[row]]

    def draw(self, rows: Sequence[Component], count: int, rng: Random) -> tuple[list[Component], list[str]]:
        """Draw components and write them as addresses do.

        A rare name's chance is raised, but namesakes keep their proportions, which the model has to learn.
        """
        counts, names = Counter(rows), Counter(row.name for row in rows)
        weights = [times / names[row.name] ** 0.3 for row, times in counts.items()]
        drawn = rng.choices(list(counts), weights, k=count)
        return drawn, [self._write(component, rng) for component in drawn]

    def _write(self, component: Component, rng: Random) -> str:
        country, area = component
        luck = rng.random()
        if luck < 0.07 and area.native_name:
            return area.native_name
        # Japan's forms may go on to name a gun, which is another component.
        text = area.name if luck < 0.55 else self._namers[country].write(area, rng, 1.0).partition(";")[0]
        return mistype(text, rng) if rng.random() < 0.15 else text
