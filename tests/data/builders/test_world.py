import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from geocordon.data.builders.continuity import keep_codes
from geocordon.data.builders.records import BuildError, Draft, Source
from geocordon.data.builders.shapes import Shape
from geocordon.data.builders.towns import Town
from geocordon.data.builders.world import listings
from geocordon.data.builders.world.boundaries import draw_units, islets, missing_land, settle_tolerances
from geocordon.data.builders.world.frame import Frame
from geocordon.data.builders.world.locator import Locator, Scatter, disc
from geocordon.data.builders.world.names import split_kind, town_aliases, variants
from geocordon.data.builders.world.outlines import Outline
from geocordon.data.builders.world.parents import find_holders
from geocordon.data.builders.world.pieces import Piece, clean_name, make_pieces
from geocordon.data.builders.world.postal import EXACT, Delivery, stored_form
from geocordon.data.builders.world.postal_districts import apply_labels
from geocordon.data.builders.world.postcodes import build_postcodes
from geocordon.data.geometry import metres_between
from geocordon.data.pack import UNITS
from geocordon.data.records import Spot, Unit, pack_rows

SOURCE = Source("set", "A boundary set", "2020", "CC0", "Nobody", 1200)


@pytest.fixture(autouse=True)
def no_archives(monkeypatch):
    monkeypatch.setattr(listings, "read_divisions", lambda country: [])


def town(name, lon, lat=0.5, aliases=(), population=1000):
    return Town(0, name, list(aliases), lat, lon, population, [])


def frame_of(*towns, country="XX"):
    """Return a country of two regions; each town comes with the code of its own."""
    units = [
        Unit(country, 0, None, "Land"),
        Unit("W", 1, country, "Westmark"),
        Unit("E", 1, country, "Eastmark"),
    ]
    return Frame(country, {u.code: u for u in units}, [t for t, _ in towns], [code for _, code in towns], [])


def strip(west, east, name="", holder="", maybe=()):
    return Piece("1B1", name, "", "", shapely.box(west, 0, east, 1), holder, list(maybe))


@pytest.mark.parametrize(
    ("written", "name", "kind"),
    [
        ("Provincia de Samaná", "Samaná", "province"),
        ("Thành phố Dĩ An", "Dĩ An", "city"),
        ("München, Landkreis", "München", "district"),
        ("Province d'Ifrane", "Ifrane", "province"),
        ("Free State", "Free State", "state"),
        ("Kota Bharu", "Kota Bharu", "city"),
        ("Stateline", "Stateline", ""),
    ],
)
def test_a_type_word_is_taken_off_unless_too_little_is_left(written, name, kind):
    assert split_kind(written) == (name, kind)


def test_an_iso_name_gives_each_of_its_languages():
    assert variants("Wales [Cymru GB-CYM]") == ["Wales", "Cymru"]
    assert variants("Murcia, Región de") == ["Murcia", "Región de Murcia"]


def test_exonyms_are_kept_and_codes_transliterations_and_other_towns_are_not():
    given_names = ["MUC", "Munich", "myunhen", "Mjunkhehn", "Мюнхен", "Monaco"]
    munich = town("München", 11, aliases=given_names, population=1_500_000)
    assert town_aliases(munich, romanised=False, taken={"monaco"}) == ["Munich"]


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("GoianÃ©sia", ("Goianésia", "", "")),
        ("MUKIM MACHAP", ("Machap", "subdistrict", "")),
        ("Province de Guercif إقليم جرسيف", ("Guercif", "province", "")),
        ("Нукутский район", ("Nukutskiy", "district", "Нукутский район")),
    ],
)
def test_shape_names_are_repaired(raw, cleaned):
    assert clean_name(raw) == cleaned


def test_a_garbled_name_becomes_that_of_the_town_in_it_or_else_nothing():
    frame = frame_of((town("Velká Turná", 0.5), "W"), country="CZ")
    shapes = [
        Shape("1B1", "Velk1 Turn4", shapely.box(0, 0, 1, 1)),
        Shape("1B2", "R", shapely.box(1, 0, 2, 1)),
    ]
    assert [piece.name for piece in make_pieces(frame, shapes, [])] == ["Velká Turná", ""]


def test_two_units_cannot_share_a_code():
    with pytest.raises(BuildError, match="code W"):
        frame_of().add(Unit("W", 2, "E", "Another"))


def test_an_outline_is_a_unit_by_its_towns_whatever_its_code_says():
    frame = frame_of()
    found, totals = frame.tally(["W"] * 9), frame.tally(["W"] * 9 + ["E"] * 9)
    assert frame.sole_holder(found, totals, ["Old Name"], code="E") == "W"


def test_an_outline_from_before_a_split_is_neither_of_its_successors():
    frame = frame_of()
    everyone = frame.tally(["W"] * 30 + ["E"] * 3)
    assert frame.sole_holder(everyone, everyone, ["Westmark"]) == "XX"


def test_a_piece_follows_its_towns_and_one_between_regions_stays_in_doubt():
    frame = frame_of((town("Ash", 0.5), "W"), (town("Elm", 2.5), "E"))
    pieces = [strip(0, 1), strip(1, 2), strip(2, 3)]
    find_holders(frame, pieces, [], [])
    assert [(piece.holder, sorted(piece.maybe)) for piece in pieces] == [
        ("W", []),
        ("XX", ["E", "W"]),
        ("E", []),
    ]


def test_each_unit_that_may_own_a_piece_reaches_over_it():
    frame = frame_of((town("Ash", 0.5), "W"), (town("Elm", 2), "E"))
    pieces = [strip(0, 1, holder="W"), strip(1, 1.2, holder="XX", maybe="WE"), strip(1.2, 3, holder="E")]
    draw_units(frame, pieces, [], SOURCE, guess=True)
    source = settle_tolerances(frame, pieces, SOURCE)
    assert frame.units["W"].geometry.covers(pieces[1].geometry)
    assert frame.units["E"].tolerance_m >= metres_between(1, 0, 1.2, 0)
    assert source.tolerance_m == 1200


def test_a_polygon_that_its_units_towns_miss_is_taken_away():
    frame = frame_of((town("Ash", 0.2), "W"), (town("Elm", 0.4), "E"), (town("Oak", 0.5), "E"))
    pieces = [strip(0, 1, holder="W"), strip(1, 2, holder="E")]
    draw_units(frame, pieces, [], SOURCE, guess=False)
    settle_tolerances(frame, pieces, SOURCE)
    assert frame.units["E"].geometry is None
    assert frame.units["W"].geometry is not None


def test_the_country_covers_land_and_islands_that_the_boundary_set_lacks():
    frame = frame_of((town("Islet", 5), "E"))
    pieces = [strip(0, 1, holder="W"), strip(2, 3, holder="E")]
    patches = missing_land(pieces, [Outline(shapely.box(-0.02, 0, 2, 1), "W")])
    patches += islets(frame, pieces + patches)
    draw_units(frame, pieces, patches, SOURCE, guess=True)
    assert shapely.intersects_xy(frame.units["W"].geometry, [1.5, -0.01], 0.5).tolist() == [True, False]
    assert shapely.intersects_xy(frame.units["E"].geometry, 5, 0.5)
    assert shapely.intersects_xy(frame.units["XX"].geometry, [1.5, 5], 0.5).all()


def ten_districts():
    frame = frame_of()
    for number in range(10):
        frame.add(Unit(f"D{number}", 2, "W", f"District {number}"))
    pieces = [strip(number / 10, (number + 1) / 10, holder=f"D{number}") for number in range(10)]
    return frame, [*pieces, strip(1, 2, holder="E")]


def test_a_town_is_in_each_unit_that_it_straddles_and_a_city_in_their_parent():
    scatters = [Scatter(disc(lon, 0.5, km), "W") for lon, km in [(0.25, 1), (0.3, 3), (0.5, 50), (0.999, 3)]]
    found = Locator(*ten_districts()).holders(scatters)
    assert [sorted(codes) for codes in found] == [["D2"], ["D2", "D3"], ["W"], ["D9"]]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.floats(-170, 170), st.floats(-70, 70), st.floats(0.5, 60))
def test_a_discs_points_reach_its_edge_and_no_farther(lon, lat, km):
    farthest = metres_between(lon, lat, *disc(lon, lat, km).T[:2]).max()
    assert farthest == pytest.approx(km * 1000, rel=0.03)


def test_a_postcode_whose_point_is_in_another_region_keeps_its_region_and_loses_the_point():
    frame, pieces = ten_districts()
    draw_units(frame, pieces, [], SOURCE, guess=True)
    rows = [Delivery("100", "Ash", 0.5, 0.25, EXACT, "W"), Delivery("200", "Elm", 0.5, 1.8, EXACT, "W")]
    found = {row.postcode: row for row in build_postcodes(frame, rows, Locator(frame, pieces))}
    assert (found["100"].unit_code, found["100"].spot.lon) == ("D2", 0.25)
    assert (found["200"].unit_code, found["200"].spot) == ("W", None)


def test_the_post_offices_district_overrules_a_point_but_only_where_name_and_land_agree():
    frame, pieces = ten_districts()
    frame.units["D2"].name = "Alder"
    draw_units(frame, pieces, [], SOURCE, guess=True)
    points = {"100": 0.22, "101": 0.25, "102": 0.31, "200": 0.75}
    rows = [Delivery(code, "Ash", 0.5, lon, EXACT, "W") for code, lon in points.items()]
    labels = [(code, "Ash", ("Westmark", "Landkreis Alder")) for code in ("100", "101", "102")]
    labels.append(("200", "Ash", ("Elsewhere", "Alder")))
    placed = [(row.postcode, row.holder) for row in apply_labels(frame, rows, labels)]
    # 102 keeps its point too, since no label names the district that the point is in.
    assert placed == [("100", "D2"), ("101", "D2"), ("102", "D2"), ("102", "W"), ("200", "W")]


def test_a_rebuilt_pack_keeps_every_earlier_code():
    def district(code, west, east):
        land = shapely.box(west, 0, east, 1)
        return Unit(code, 2, "W", code, spot=Spot(0.5, west, 9), geometry=land, boundary_set=SOURCE.id)

    earlier = pack_rows([district("recoded", 0, 1), district("dropped", 1, 2)], UNITS)
    draft = Draft("XX", [SOURCE], [*frame_of().units.values(), district("new", 0, 1)])
    keep_codes(draft, earlier)
    recoded, dropped = draft.units[-2:]
    assert (recoded.code, recoded.successors) == ("recoded", ["new"])
    assert (dropped.code, dropped.parent_code, dropped.retired) == ("dropped", "W", None)
    assert dropped.geometry.area == 1


@pytest.mark.parametrize(
    ("country", "written", "stored"),
    [("PT", "2460-869", "2460"), ("LU", "L-4149", "4149"), ("CA", "T2Z", "T2Z"), ("AE", "24032 90343", "")],
)
def test_postcodes_are_stored_as_the_resolver_looks_them_up(country, written, stored):
    assert stored_form(country, written) == stored
