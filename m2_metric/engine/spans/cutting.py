"""Decide which neighbouring changes make one edit. docs/span-matching.md states the rules."""

from ..base.jit import Array, compiled
from .alignment import DELETE, INSERT, KEEP, SUBSTITUTE
from .words import AUXILIARY, CONTENT, DETERMINER, MARK, POSSESSIVE, Text, likeness, set_places

# What stands between a move and the one before it.
OPEN, JOINED, CUT = range(3)

_LONGEST_GROUP = 5  # moves
_SIMILAR = 75  # percent
_HYPHEN, _APOSTROPHE = ord("-"), ord("'")


@compiled
def cut_edits(source: Text, hypothesis: Text, moves: Array, places: Array) -> None:
    """Set each move's `gap`. An edit runs from one CUT to the next."""
    for index in range(len(moves)):
        is_plain = KEEP < moves[index].kind <= SUBSTITUTE
        follows_plain = index > 0 and KEEP < moves[index - 1].kind <= SUBSTITUTE
        moves[index].gap = OPEN if is_plain and follows_plain else CUT
    for length in range(_LONGEST_GROUP, 1, -1):
        for first in range(len(moves) - length):
            group = moves[first : first + length + 1]
            if _is_open(group) and _belongs_together(source, hypothesis, group):
                _set_gaps(group, JOINED)

    for index in range(1, len(moves)):
        before, after = moves[index - 1], moves[index]
        if after.gap == OPEN and (
            before.kind == after.kind == SUBSTITUTE
            or _is_similar(source, hypothesis, moves[index - 1 :], places)
            or _is_similar(source, hypothesis, moves[index:], places)
        ):
            after.gap = CUT

    first = 0
    for end in range(1, len(moves)):
        if moves[end].gap == CUT:
            _cut_function_words(source, hypothesis, moves[first : end + 1])
            first = end


# Below, a group of moves includes the one after it, which marks its end.


@compiled
def _is_open(group: Array) -> bool:
    """Whether no rule has yet parted these moves, and one of them is a substitution."""
    substitutes = False
    for index in range(len(group) - 1):
        if index and group[index].gap != OPEN:
            return False
        substitutes |= group[index].kind == SUBSTITUTE
    return substitutes


@compiled
def _set_gaps(group: Array, gap: int) -> None:
    for index in range(len(group)):
        group[index].gap = gap
    group[0].gap = group[-1].gap = CUT


@compiled
def _belongs_together(source: Text, hypothesis: Text, group: Array) -> bool:
    old = source.words[group[0].row : group[-1].row]
    new = hypothesis.words[group[0].column : group[-1].column]
    is_pair = len(group) == 3
    if is_pair and POSSESSIVE in (old[-1].kind, new[-1].kind):  # friends -> friend 's
        return True
    if old[-1].hash == new[-1].hash:
        if min(len(old), len(new)) == 1 and _starts_sentence(source, group[0].row):
            return True  # Cat -> The cat
        if is_pair and (_count(old[:-1], MARK) or _count(new[:-1], MARK)):  # , we -> . We
            return True
    if _spell_the_same(source.letters, old, hypothesis.letters, new):  # sub - way -> subway
        return True
    return len(old) != len(new) and _is_verb_group(old) and _is_verb_group(new)


@compiled
def _starts_sentence(source: Text, row: int) -> bool:
    return row == 0 or source.words[row - 1].kind == MARK


@compiled
def _is_verb_group(words: Array) -> bool:
    """As in `to eat -> eating`: auxiliaries, and then perhaps the verb."""
    return _count(words, AUXILIARY) + (words[-1].kind == CONTENT) == len(words)


@compiled
def _count(words: Array, kind: int) -> int:
    count = 0
    for index in range(len(words)):
        count += words[index].kind == kind
    return count


@compiled
def _spell_the_same(old_letters: Array, old: Array, new_letters: Array, new: Array) -> bool:
    left, right = old[0].start, new[0].start
    while True:
        while left < old[-1].end and old_letters[left] in (_HYPHEN, _APOSTROPHE):
            left += 1
        while right < new[-1].end and new_letters[right] in (_HYPHEN, _APOSTROPHE):
            right += 1
        if left == old[-1].end or right == new[-1].end:
            return left == old[-1].end and right == new[-1].end
        if old_letters[left] != new_letters[right]:
            return False
        left, right = left + 1, right + 1


@compiled
def _is_similar(source: Text, hypothesis: Text, moves: Array, places: Array) -> bool:
    """Whether the first of these moves replaces a word by one that is spelt much the same."""
    if moves[0].kind != SUBSTITUTE:
        return False
    word, other = source.words[moves[0].row], hypothesis.words[moves[0].column]
    set_places(places, source.letters, word, True)
    alike = likeness(places, word, hypothesis.letters, other)
    set_places(places, source.letters, word, False)
    return alike > _SIMILAR


@compiled
def _cut_function_words(source: Text, hypothesis: Text, group: Array) -> None:
    if len(group) < 3 or not _is_open(group):
        return
    old = source.words[group[0].row : group[-1].row]
    new = hypothesis.words[group[0].column : group[-1].column]
    last = group[-2]
    ends_with_determiner = (last.kind != INSERT and old[-1].kind == DETERMINER) or (
        last.kind != DELETE and new[-1].kind == DETERMINER
    )
    if ends_with_determiner and SUBSTITUTE in (last.kind, group[-3].kind):
        last.gap = CUT
    elif _count(old, CONTENT) + _count(new, CONTENT) == 0 and not _repeats_a_word(new):
        _set_gaps(group, CUT)


@compiled
def _repeats_a_word(words: Array) -> bool:
    """Cut apart, two equal insertions would both earn the credit of one gold edit."""
    for index in range(len(words)):
        for earlier in range(index):
            if words[earlier].hash == words[index].hash:
                return True
    return False
