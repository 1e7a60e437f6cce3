import shapely

from geocordon.data.builders.cambodia.boundaries import join_communes
from geocordon.data.builders.cambodia.names import numbered_forms
from geocordon.data.builders.shapes import Shape
from geocordon.data.records import Unit


def joined(communes, shapes):
    units = [Unit(code, 3, code[:4], name) for code, name in communes.items()]
    drawn = [Shape(str(x), name, shapely.box(x / 20, 11, (x + 1) / 20, 11.05)) for x, name in shapes.items()]
    return {unit.code: int(shape.id) for unit, shape in join_communes(units, drawn).items()}


def test_a_number_in_words_is_also_written_in_digits():
    assert numbered_forms("Kakab Ti Pir") == ["Kakab Pir", "Kakab 2", "Kakab II"]
    assert numbered_forms("Pir Thnu") == []


def test_namesakes_take_the_polygon_beside_their_own_district():
    communes = {"080101": "Barku", "080102": "Thmei", "080201": "Dei Ed", "080202": "Thmei"}
    shapes = {0: "Thmei", 1: "Dei Ed", 3: "Barku", 4: "Thmei"}
    assert joined(communes, shapes) == {"080101": 3, "080102": 4, "080201": 1, "080202": 0}


def test_another_romanisation_joins_nearby_but_neither_another_name_nor_a_far_namesake_does():
    communes = {
        "080101": "Barku",
        "080102": "Preaek Hour",
        "080103": "Kandaok",
        "080104": "Roka",
        "080105": "Trea",
    }
    shapes = {0: "Barku", 1: "Prek Ho", 2: "Siem Reab", 3: "Trea", 60: "Roka"}
    assert joined(communes, shapes) == {"080101": 0, "080102": 1, "080105": 3}
