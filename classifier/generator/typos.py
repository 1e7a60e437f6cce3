"""Slips of the finger."""

from random import Random

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEAR = {
    key: "".join(
        line[max(0, column - 1) : column + 2] for line in _KEYBOARD[max(0, row - 1) : row + 2]
    ).replace(key, "")
    for row, keys in enumerate(_KEYBOARD)
    for column, key in enumerate(keys)
}


def mistype(text: str, rng: Random) -> str:
    """Substitute, delete, transpose or double one letter. Digits are left alone."""
    letters = [at for at, character in enumerate(text) if character.lower() in _NEAR]
    if len(letters) < 3:
        return text
    at = rng.choice(letters[1:] if rng.random() < 0.9 else letters)
    before, letter, after = text[:at], text[at], text[at + 1 :]
    near = rng.choice(_NEAR[letter.lower()])
    slips = [near.upper() if letter.isupper() else near, "", letter * 2]
    typed = [before + slip + after for slip in slips]
    if after[:1].isalpha():
        typed.append(before + after[0] + letter + after[1:])
    return rng.choice(typed)
