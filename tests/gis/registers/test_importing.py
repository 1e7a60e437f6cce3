from concurrent.futures import ThreadPoolExecutor

import pytest
from firms import IWAKI, MITO, NOWHERE, OTARU, firm
from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.errors import GeocordonError
from geocordon.gis.registers import (
    import_register,
    list_registers,
    remove_register,
    reverify,
    search_sites,
)

THREE = (firm("A", IWAKI), firm("B", MITO), firm("C", OTARU))


def test_every_row_is_kept_and_accounted_for(firms):
    report = firms.load(
        firm("007", IWAKI, products="Squid", since="2020-01-31"),
        firm("007", IWAKI.upper(), products="Kelp"),
        firm("007", OTARU),
        firm("008", NOWHERE),
        firm("009", "", country=""),
        firm("010", "x" * 200_000),
    )
    assert (report.rows, report.repeated_rows, report.sites, report.manufacturers) == (6, 1, 5, 4)
    iwaki, otaru = firms.sites("007")
    assert (iwaki.products, iwaki.details) == ("Kelp; Squid", [{"since": "2020-01-31"}])
    assert "Hokkaido" in otaru.standard_address
    assert {firms.site(id).status for id in ("008", "009", "010")} == {"unresolved"}
    assert {firms.verdicts(region="JP-07")[id] for id in ("008", "009", "010")} == {"undetermined"}


def test_rows_without_a_usable_id_get_one_that_lasts(firms):
    rows = [firm("", IWAKI, "Reed"), firm("0000", MITO, "Pebble"), firm("3.01E+09", OTARU, "Moss")]
    report = firms.load(*rows)
    assert (report.manufacturers, report.made_ids, report.damaged_ids) == (3, 2, 1)
    assert firms.load(*reversed(rows)).firms["unchanged"] == 3


def test_a_reimport_reports_new_changed_and_absent_firms(firms):
    firms.load(*THREE, firm("D", OTARU))
    report = firms.load(firm("A", OTARU), THREE[2], firm("D", OTARU, products="Kelp"), firm("E", MITO))
    assert {change.id: change.change for change in report.changes} == {
        "A": "changed",
        "B": "absent",
        "D": "changed",
        "E": "new",
    }
    assert report.firms["unchanged"] == 1
    assert [(site.address, site.presence) for site in firms.sites("A")] == [
        (OTARU, "present"),
        (IWAKI, "absent"),
    ]
    assert firms.confirm() == 2
    assert [site.presence for site in firms.sites("A")] == ["present", "former"]
    assert firms.verdicts(region="JP-07")["A"] == "outside"


def test_an_unchanged_file_leaves_the_version_alone(firms, database):
    firms.load(*THREE)
    [before] = list_registers(database)
    assert firms.load(*THREE).changes == ()
    assert list_registers(database)[0].version == before.version


def test_absent_firms_stay_on_lists_until_confirmed_and_can_return(firms):
    firms.load(*THREE)
    firms.load(*THREE[1:])
    assert firms.verdicts(region="JP-07")["A"] == "inside"
    assert firms.confirm() == 1
    assert "A" not in firms.verdicts(region="JP-07")
    report = firms.load(*THREE)
    assert (report.firms["unchanged"], report.returned_sites) == (3, 1)
    assert firms.verdicts(region="JP-07")["A"] == "inside"


def test_a_file_that_lacks_one_of_a_firms_sites_does_not_take_it_off_the_list(firms):
    firms.load(firm("A", IWAKI), firm("A", OTARU))
    firms.load(firm("A", OTARU))
    assert [site.presence for site in firms.sites("A")] == ["present", "absent"]


def test_a_blanked_address_does_not_count_as_a_move(firms):
    firms.load(firm("A", IWAKI))
    firms.load(firm("A", ""))
    assert firms.sites("A")[1].presence == "absent"


def test_a_new_edition_finds_its_register_and_another_publishers_file_gets_its_own(firms, database):
    firms.load(*THREE, file="may.csv")
    assert firms.load(*THREE, file="june.csv").register == "may"
    assert firms.load(firm("A", NOWHERE, "Reed"), firm("B", NOWHERE, "Moss"), file="other.csv").is_first
    assert remove_register(database, "may") == 3
    assert [register.name for register in list_registers(database)] == ["other"]


def test_a_file_in_which_most_ids_change_name_is_refused(firms):
    firms.load(*THREE)
    other = (firm("A", OTARU, "Reed"), firm("B", OTARU, "Moss"))
    with pytest.raises(GeocordonError, match="probably not the register firms: 2 of 2"):
        firms.load(*other)
    assert firms.site("A").address == IWAKI
    assert firms.load(*other, allow_renames=True).firms["changed"] == 2


def test_ids_whose_zeros_a_spreadsheet_dropped_are_the_same_firms(firms):
    firms.load(firm("0042", IWAKI, "Reed"), firm("0043", MITO, "Moss"))
    report = firms.load(firm("42", IWAKI, "Reed"), firm("43", MITO, "Moss"), file="resaved.csv")
    assert (report.register, report.firms["unchanged"], report.firms["absent"]) == ("firms", 2, 0)


@pytest.mark.parametrize("moment", [("Verifying addresses", 2), ("Storing sites", 1)])
def test_an_interrupted_import_leaves_the_old_state(firms, database, moment):
    def interrupt(step, done, total):
        if (step, done) == moment:
            raise KeyboardInterrupt

    firms.load(*THREE)
    before = search_sites(database), list_registers(database), audit.entries(database)
    with pytest.raises(KeyboardInterrupt):
        firms.load(firm("A", OTARU), firm("E", MITO), progress=interrupt)
    assert (search_sites(database), list_registers(database), audit.entries(database)) == before
    assert firms.load(firm("A", OTARU), firm("E", MITO)).firms["new"] == 1


def test_two_imports_at_once_take_turns(firms, database):
    path = firms.write(*THREE)
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(lambda _: import_register(database, path), range(2)))
    assert sorted(report.firms["new"] for report in reports) == [0, 3]
    assert list_registers(database)[0].sites == 3


def test_sites_are_verified_again_only_when_what_verified_them_has_changed(firms, database, cli):
    firms.load(*THREE)
    assert reverify(database) == 0
    with database.begin() as connection:
        connection.execute(text("UPDATE geocordon.site SET verified_with = 1, status = 'unresolved'"))
    assert cli("register", "reverify").stdout == "Sites verified again: 3\n"
    assert firms.site("A").status != "unresolved"


def test_real_firms_cannot_go_into_the_sample(firms):
    with pytest.raises(GeocordonError, match="fictional"):
        firms.load(*THREE, name="sample")
    assert firms.load(*THREE, file="sample.csv").register == "sample.csv"


def test_the_commands_import_preview_search_and_list(firms, cli):
    path = firms.write({"Nr": "7", "Wer": "Reed \x9b2J", "Lage": f"{IWAKI}, Japan"})
    refusal = cli("register", "import", path)
    assert (refusal.exit_code, refusal.stderr.count("\n")) == (1, 1)
    named = ("--column", "address=Lage", "--column", "name=Wer", "--column", "id=Nr")
    assert "address = Lage" in cli("register", "preview", path, *named).stdout
    assert "1 sites of 1 firms" in cli("register", "import", path, *named).stdout
    found = cli("register", "search", "reed", "iwaki").stdout
    assert IWAKI in found
    assert "\x9b" not in found
    assert "firms.csv" in cli("register", "list").stdout
