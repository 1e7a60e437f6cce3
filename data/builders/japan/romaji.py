"""Hepburn romanisation of katakana, without long vowels, as on Japan's road signs."""

import re
import unicodedata

_ROWS = {
    "": "アイウエオ", "k": "カキクケコ", "s": "サシスセソ", "t": "タチツテト", "n": "ナニヌネノ",
    "h": "ハヒフヘホ", "m": "マミムメモ", "r": "ラリルレロ", "g": "ガギグゲゴ", "z": "ザジズゼゾ",
    "d": "ダヂヅデド", "b": "バビブベボ", "p": "パピプペポ", "_": "ァィゥェォ",
}  # fmt: skip
_IRREGULAR = (
    "シshi チchi ツtsu フfu ジji ヂji ヅzu ヤya ユyu ヨyo ワwa ヰi ヱe ヲo ンn ヴvu ヶke ャ_ya ュ_yu ョ_yo ー"
)
_SYLLABLES = str.maketrans(
    {kana: onset + vowel for onset, row in _ROWS.items() for kana, vowel in zip(row, "aiueo", strict=True)}
    | {entry[0]: entry[1:] for entry in _IRREGULAR.split()}
)
# An underscore marks a small kana, which replaces the vowel before it.
_JOINS = [
    (r"(sh|ch|j)i_y", r"\1"),
    (r"[aiueo]?_", ""),
    (r"ッch", "tch"),
    (r"ッ([b-z]?)", r"\1\1"),
    (r"o[ou]", "o"),
    (r"uu", "u"),
    (r"\|", ""),
    (r"\W+", " "),
]
# These start a word with a vowel, which is not the long end of the one before: Seto-uchi, Toyo-oka.
_WORD_STARTS = {
    "内": "ウチ", "浦": "ウラ", "上": "ウエ", "海": "ウミ", "宇": "ウ",
    "岡": "オカ", "丘": "オカ", "尾": "オ", "於": "オ", "表": "オモテ",
}  # fmt: skip


def romanise(kana: str, kanji: str = "") -> str:
    for character, reading in _WORD_STARTS.items():
        if character in kanji[1:]:
            kana = re.sub(f"(.+){reading}", rf"\1|{reading}", kana)
    text = unicodedata.normalize("NFKC", kana).translate(_SYLLABLES)
    for pattern, replacement in _JOINS:
        text = re.sub(pattern, replacement, text)
    return text.capitalize()
