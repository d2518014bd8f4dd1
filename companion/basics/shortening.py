"""Shortens words so that the names in them can still be told apart.

"Grandma Rose" is cut at its end like any text, unless "Grandma Ruth" is at the table too. It then
loses its middle, and becomes "Gra…Rose".
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from unicodedata import east_asian_width, normalize

ELLIPSIS = "…"
WORD = r"[^\s-]+"
SHORTEST_IN_A_PHRASE = 4  # Rather than give a name fewer letters, a phrase loses its end.

Forms = tuple[str, ...]  # These are ways of writing one thing, from the longest to the shortest.


def short(text: str, most: int = 12, names: tuple[str, ...] = ()) -> str:
    """Shortens text for the middle of a label, whose end must still be seen.

    It is longer than `most` only where nothing shorter would tell one of `names` from the others.
    """
    has_wide_letters = any(east_asian_width(letter) in "WF" for letter in text)
    if has_wide_letters:
        most //= 2
    if len(text) <= most:
        return text
    wordings = shorter_wordings(text, names)
    for wording in wordings:
        if len(wording) <= most:
            return wording
    return wordings[-1] if wordings else cut(text, most - 1)


def cut(text: str, length: int) -> str:
    """Returns so many letters of the text, and then an ellipsis."""
    return text[:length].rstrip(f" {ELLIPSIS}") + ELLIPSIS


@lru_cache(maxsize=512)
def shorter_wordings(text: str, names: tuple[str, ...]) -> Forms:
    """Returns ever shorter ways to write a text with names in it. Other text has none."""
    forms_of = _forms_by_spelling(names)
    parts = _parts(text, forms_of)
    if all(len(forms) == 1 for forms in parts):
        return ()
    longest = max(len(forms[0]) for forms in parts if len(forms) > 1)
    wordings = [text]
    for most in range(longest - 1, SHORTEST_IN_A_PHRASE - 1, -1):
        wordings.append("".join(_within(forms, most) for forms in parts))
    # A team, or a name alone, is known by the name that comes first.
    first, *others = parts
    if first[0] in forms_of:
        name = first[0]
        phrase = wordings[-1]
        if phrase.startswith(name):
            wordings += [cut(phrase, length) for length in range(len(phrase) - 2, len(name), -1)]
        wordings += [cut(form, len(form)) if others else form for form in first]
    return _ever_shorter(wordings)[1:]


def _within(forms: Forms, most: int) -> str:
    return next((form for form in forms if len(form) <= most), forms[-1])


def _ever_shorter(wordings: list[str]) -> Forms:
    kept = wordings[:1]
    for wording in wordings:
        if len(wording) < len(kept[-1]):
            kept.append(wording)
    return tuple(kept)


def _parts(text: str, forms_of: dict[str, Forms]) -> list[Forms]:
    """Splits a text into names and the words between them, which have one form only."""
    if not text:
        return []
    for spelling, forms in forms_of.items():
        if spelling in text:
            before, _name, after = text.partition(spelling)
            return [*_parts(before, forms_of), forms, *_parts(after, forms_of)]
    return [(text,)]


@lru_cache(maxsize=16)
def _forms_by_spelling(names: tuple[str, ...]) -> dict[str, Forms]:
    """Maps each name to its forms, and each of those to the rest, as a label may be cut again.

    The longest spellings come first, so that "Ann" is not found in "Annabel".
    """
    candidates = {name: _forms_among(name, names) for name in names}
    owners: dict[str, set[str]] = {}
    for name, forms in candidates.items():
        for form in forms:
            owners.setdefault(form.lower(), set()).add(name)
    forms_of = {}
    for name, (_whole, *shorter) in candidates.items():
        own = (name, *(form for form in shorter if len(owners[form.lower()]) == 1))
        for place, form in enumerate(own):
            forms_of[form] = own[place:]
    return dict(sorted(forms_of.items(), key=lambda item: -len(item[0])))


def _forms_among(whole: str, names: tuple[str, ...]) -> Forms:
    """Returns forms of a name that keep the letters that tell it from the other names."""
    name = _composed(whole)
    fork_from = {other: _fork(name, _composed(other)) for other in names if other != whole}
    last_fork = max(fork_from.values(), default=0)
    word_start, word_end = _word_about(name, last_fork)
    # "G…Rose" cannot be taken for "Grandpa Joe", so it needs no "m" to part it from him.
    initial = name[word_start : word_start + 1].lower()
    forks = {
        fork
        for other, fork in fork_from.items()
        if fork >= word_start or initial in _later_initials(other)
    }
    # A later word that tells the name apart is worth more than the words before it.
    least_kept = word_end if word_start else last_fork + 1
    forms = [whole]
    forms += [cut(name, length) for length in range(len(name) - 2, least_kept - 1, -1)]
    if last_fork:
        kept = set(range(word_end))
        for place in _least_telling_first(last_fork, word_start, word_end):
            if place not in forks and not _is_in_number_at(last_fork, place, name):
                kept.remove(place)
                forms.append(_with_only(name, kept))
        # An ellipsis is as wide as two letters, so the narrowest room gets initials without any.
        forms.append("".join(name[place] for place in sorted(kept)))
    return _ever_shorter(forms)


def _later_initials(name: str) -> set[str]:
    """Returns the first letter of each word but the first."""
    words = re.findall(WORD, _composed(name))
    return {word[0].lower() for word in words[1:]}


def _composed(name: str) -> str:
    """Joins each accent to its letter, so that the two go together."""
    return normalize("NFC", name)


def _fork(name: str, other: str) -> int:
    """Returns the place of the first letter that differs, or else of the name's last letter."""
    shared = 0
    for letter, other_letter in zip(name, other, strict=False):
        if letter.lower() != other_letter.lower():
            break
        shared += 1
    # A space would not be seen, so the letter after it stands for it.
    spaces = len(name[shared:]) - len(name[shared:].lstrip())
    return min(shared + spaces, len(name) - 1)


def _word_about(name: str, place: int) -> tuple[int, int]:
    """Returns where the word with that letter starts and ends."""
    for word in re.finditer(WORD, name):
        if word.start() <= place < word.end():
            return word.span()
    return place, place + 1


def _least_telling_first(fork: int, word_start: int, word_end: int) -> Iterator[int]:
    """Yields the places of the letters to drop. The name's first letter always stays."""
    yield from range(word_start - 1, 0, -1)
    yield from range(fork - 1, word_start, -1)
    yield from range(word_end - 1, fork, -1)


def _is_in_number_at(fork: int, place: int, name: str) -> bool:
    """Part of a number would read as another number."""
    return name[min(fork, place) : max(fork, place) + 1].isdigit()


def _with_only(name: str, kept: set[int]) -> str:
    """Writes the letters at those places, with an ellipsis for each run of the others."""
    runs = []
    for is_kept, places in groupby(range(len(name)), key=kept.__contains__):
        letters = "".join(name[place] for place in places)
        runs.append(letters.strip() if is_kept else ELLIPSIS)
    return "".join(runs)
