import pytest

from geocordon.data.folding import fold, unify


@pytest.mark.parametrize(
    "forms",
    ["瀋陽 沈阳", "臺灣 台湾", "廣東 广东 広東", "宮崎 宮﨑", "髙島 高嶋", "茅ヶ崎 茅ケ崎", "三郷 三鄉 三乡"],
)
def test_the_forms_of_a_name_in_chinese_characters_become_one(forms):
    assert len({unify(fold(form)) for form in forms.split()}) == 1


def test_other_names_stay_apart():
    assert unify("山西") != unify("陝西")
    assert unify("qingdao부산") == "qingdao부산"
