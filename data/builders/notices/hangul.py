"""Chinese and Japanese place names in Hangul, by Korea's rules for writing foreign words."""

import re
import unicodedata

_ONSETS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_PLAIN_AFTER_J = str.maketrans("ᅣᅨᅭᅲ", "ᅡᅦᅩᅮ")  # Korean writes no y after ㅈ, ㅉ and ㅊ


def _table(text: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in text.split())


_INITIALS = _table(
    ":ㅇ b:ㅂ p:ㅍ m:ㅁ f:ㅍ d:ㄷ t:ㅌ n:ㄴ l:ㄹ g:ㄱ k:ㅋ h:ㅎ "
    "j:ㅈ q:ㅊ x:ㅅ zh:ㅈ ch:ㅊ sh:ㅅ r:ㄹ z:ㅉ c:ㅊ s:ㅆ"
)
_FINALS = _table(
    "a:아 o:오 e:어 ai:아이 ei:에이 ao:아오 ou:어우 an:안 en:언 ang:앙 eng:엉 er:얼 i:이 u:우 ü:위 "
    "ia:야 ie:예 iao:야오 iu:유 ian:옌 in:인 iang:양 ing:잉 iong:융 ua:와 uo:워 uai:와이 ui:우이 uan:완 "
    "un:운 uang:왕 ong:웅 üe:웨 üan:위안 ün:윈 "
    "ya:야 ye:예 yao:야오 you:유 yan:옌 yi:이 yin:인 yang:양 ying:잉 yong:융 yu:위 yue:웨 yuan:위안 yun:윈 "
    "wa:와 wo:워 wai:와이 wei:웨이 wan:완 wen:원 wang:왕 weng:웡 wu:우"
)
_PINYIN = re.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcs]|)([yw]?[aeiouü]+(?:(?:ng|n|r)(?![aeiouü]))?)")

_CONSONANTS = _table(
    ":ㅇ k:ㅋ s:ㅅ sh:ㅅ t:ㅌ ch:ㅊ ts:ㅆ n:ㄴ h:ㅎ f:ㅎ m:ㅁ r:ㄹ g:ㄱ z:ㅈ j:ㅈ d:ㄷ b:ㅂ p:ㅍ v:ㅂ"
)
_AT_THE_START = _table("k:ㄱ t:ㄷ ch:ㅈ")
_VOWELS = _table("a:아 i:이 u:우 e:에 o:오 ya:야 yu:유 ye:예 yo:요 wa:와 wi:위 we:웨 wo:오")
_HEPBURN = re.compile(
    r"(sh|ch|ts|[kstnhfmrgzjdbpv]|)([yw]?[aiueo])(n(?![aiueoy])|m(?=[bmp])|(?=([kstp])\4|tch))?"
)


def _syllables(onset: str, rhyme: str, coda: str = "") -> str:
    """Return the rhyme, which is written with a silent ㅇ, with this onset in its place."""
    rest = unicodedata.normalize("NFD", rhyme)[1:]
    rest = rest[0].translate(_PLAIN_AFTER_J) + rest[1:] if onset in "ㅈㅉㅊ" else rest
    return unicodedata.normalize("NFC", chr(0x1100 + _ONSETS.index(onset)) + rest + coda)


def from_pinyin(name: str) -> str:
    """Return `칭다오` for `Qingdao`, and nothing for a name that is not pinyin."""
    if _PINYIN.sub("", name.lower()).strip("' "):
        return ""
    syllables = []
    for initial, final in _PINYIN.findall(name.lower()):
        if initial in ("j", "q", "x"):
            final = re.sub("^u", "ü", final)
        if final not in _FINALS:
            return ""
        is_buzzed = final == "i" and initial[:1] in ("z", "c", "s", "r")
        syllables.append(_syllables(_INITIALS[initial], "으" if is_buzzed else _FINALS[final]))
    return "".join(syllables)


def from_hepburn(name: str) -> str:
    """Return `지바` for `Chiba`."""
    syllables = []
    for found in _HEPBURN.finditer(name.lower().replace("ii", "i")):
        consonant, vowel, closing, _ = found.groups()
        onset = (not found.start() and _AT_THE_START.get(consonant)) or _CONSONANTS[consonant]
        vowel = f"y{vowel}" if consonant == "sh" and vowel != "i" else vowel
        rhyme = "으" if vowel == "u" and consonant in ("s", "ts", "z") else _VOWELS[vowel]
        syllables.append(_syllables(onset, rhyme, "" if closing is None else "ᆫ" if closing else "ᆺ"))
    return "".join(syllables)
