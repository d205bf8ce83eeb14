"""Strategies that follow the whole grammar, at a size of the caller's choosing."""

from hypothesis import strategies as st


def joined(*parts):
    drawn = [st.just(part) if isinstance(part, str) else part for part in parts]
    return st.tuples(*drawn).map(lambda texts: "".join(map(str, texts)))


def sometimes(strategy):
    return st.one_of(st.just(""), st.just(""), strategy)


def rolls(counts, sides, numbers, leaves):
    comparators = st.sampled_from(["=", "<", "<=", ">", ">="])
    condition = st.one_of(numbers, joined(comparators, numbers))
    selection = joined(st.sampled_from(["kh", "kl", "dh", "dl", "k", "pl"]), sometimes(counts))
    selections = st.lists(selection, max_size=2).map(" ".join)
    steps = joined(
        sometimes(joined(st.sampled_from(["ro", "rr"]), condition)),
        sometimes(joined(st.sampled_from(["!", "!!"]), sometimes(condition))),
        sometimes(joined(st.sampled_from(["min", "max"]), numbers)),
        selections,
        sometimes(joined(" cs", condition, sometimes(joined("f", condition)))),
    )
    small = joined("(1d", sides, st.sampled_from([")", "-1)", "+1)"]))
    count = st.one_of(counts, counts, counts, small)
    size = st.one_of(sides, sides, sides, st.just("F"), small)
    dice = joined(count, "d", size, sometimes(steps) | steps, sometimes(st.just("[fire]")))

    def compound(inner):
        several = st.lists(inner, min_size=2, max_size=3).map(", ".join)
        return st.one_of(
            joined(inner, st.sampled_from(["+", "-", "*", "/", "//"]), inner),
            joined(st.sampled_from(["(", "-(", "floor(", "ceil(", "round(", "abs("]), inner, ")"),
            joined(st.sampled_from(["max(", "min("]), several, ")"),
            joined("{", several, "}", selections),
            joined("(", inner, " ", comparators, " ", inner, ")"),
        )

    atoms = st.one_of(dice, dice, numbers.map(str), joined(numbers, ".5"))
    expression = st.recursive(atoms, compound, max_leaves=leaves)
    attack = joined(
        st.sampled_from(["1d20", "1d20 adv", "1d20ro1", "d20min3"]),
        sometimes(joined(st.sampled_from("+-*"), atoms)),
        " vs ",
        st.one_of(st.integers(1, 24), st.just("?"), st.just("9+1d2")),
        sometimes(joined(" crit ", st.integers(17, 20))),
        " for ",
        st.recursive(atoms, compound, max_leaves=2),
    )
    return st.one_of(dice, expression, expression, attack)


SMALL = rolls(st.integers(0, 3), st.integers(1, 4), st.integers(1, 4), leaves=3)
_ANY_SIZE = st.one_of(
    st.integers(1, 12), st.integers(0, 200), st.integers(0, 30).map(lambda n: 10**n)
)
ANY = rolls(_ANY_SIZE, _ANY_SIZE, _ANY_SIZE, leaves=6)

_PIECES = [
    *"0123456789d d!<>=+-*/(){}[],;:#@.\"'\n%xXfF?\\−×\ufeff\U0001f3b2",
    *["1d20", "4d6", "kh", "dl", "ro", "rr", "min", "max(", "cs", " vs ", " for ", " crit ", "adv"],
    *[" drop lowest", " fire", "/r ", "[[", "]]", "000", "@str", "floor(", "2x ", " keep "],
]
JUMBLE = st.one_of(st.text(), st.lists(st.sampled_from(_PIECES), max_size=14).map("".join))
