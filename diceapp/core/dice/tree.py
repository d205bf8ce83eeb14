"""What was asked: the one tree behind the roller, the odds and the reading."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

Exact: TypeAlias = int | Fraction

COMPARISONS: dict[str, Callable[[Exact, Exact], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
}
UNARY_FUNCTIONS: dict[str, Callable[[Exact], Exact]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: (2 * value + 1) // 2,
    "abs": lambda value: max(value, -value),
}
EXTREMES: dict[str, Callable[[Sequence[Exact]], Exact]] = {"max": max, "min": min}


@dataclass(frozen=True, slots=True)
class Condition:
    comparison: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)


def any_holds(conditions: Sequence[Condition], value: int) -> bool:
    return any(condition.holds(value) for condition in conditions)


@dataclass(frozen=True, slots=True)
class Reroll:
    conditions: tuple[Condition, ...]
    once: bool


@dataclass(frozen=True, slots=True)
class Explosion:
    conditions: tuple[Condition, ...]
    """Empty for the highest face."""
    compounds: bool

    def conditions_for(self, highest_face: int) -> tuple[Condition, ...]:
        return self.conditions or (Condition("=", highest_face),)


@dataclass(frozen=True, slots=True)
class Selection:
    keeps: bool
    highest: bool
    count: int


def kept_ranks(selections: Sequence[Selection], size: int) -> tuple[int, int]:
    """The slice of a pool, sorted from low to high, that is left after the selections."""
    start, stop = 0, size
    for selection in selections:
        taken = min(selection.count, stop - start)
        dropped = stop - start - taken if selection.keeps else taken
        if selection.keeps == selection.highest:
            start += dropped
        else:
            stop -= dropped
    return start, stop


@dataclass(frozen=True, slots=True)
class Steps:
    """The modifiers of a dice term, in the order in which they apply."""

    reroll: Reroll | None = None
    explosion: Explosion | None = None
    minimum: int | None = None
    maximum: int | None = None
    selections: tuple[Selection, ...] = ()
    success: Condition | None = None
    failures: tuple[Condition, ...] = ()

    def clamp(self, value: int) -> int:
        if self.minimum is not None and value < self.minimum:
            return self.minimum
        if self.maximum is not None and value > self.maximum:
            return self.maximum
        return value

    def score(self, value: int) -> int:
        """What a kept die of this value adds to the term."""
        if self.success is None:
            return value
        return self.success.holds(value) - any_holds(self.failures, value)


NO_STEPS = Steps()


@dataclass(frozen=True, slots=True)
class Number:
    value: Exact
    name: str = ""
    """Set for a character's value: "str" for `@str`."""


@dataclass(frozen=True, slots=True)
class Dice:
    count: Node
    sides: Node
    steps: Steps = NO_STEPS
    fate: bool = False

    @property
    def lowest_face(self) -> int:
        return -1 if self.fate else 1

    @property
    def is_d20(self) -> bool:
        return isinstance(self.sides, Number) and self.sides.value == 20


@dataclass(frozen=True, slots=True)
class Negation:
    operand: Node


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, left to right. Flat, so that long sums do not recurse."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]

    @property
    def is_sum(self) -> bool:
        return self.operators[0] in "+-"

    def rest(self) -> Iterator[tuple[str, Node]]:
        return zip(self.operators, self.operands[1:], strict=True)


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Group:
    members: tuple[Node, ...]
    selections: tuple[Selection, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    left: Node
    comparison: str
    right: Node


@dataclass(frozen=True, slots=True)
class Labelled:
    operand: Node
    label: str


Node: TypeAlias = Number | Dice | Negation | Chain | Call | Group | Comparison | Labelled


@dataclass(frozen=True, slots=True)
class Attack:
    to_hit: Node
    target: Node | None
    """None when the armour class is unknown: then only a natural 1 misses."""
    critical: int
    damage: Node


Tree: TypeAlias = Node | Attack


@dataclass(frozen=True, slots=True)
class Request:
    """One roll as it was asked for."""

    tree: Tree
    text: str
    name: str = ""


def children(node: Tree) -> tuple[Node, ...]:
    """The operands of a node. A dice term has none: its count and size are its own affair."""
    match node:
        case Number() | Dice():
            return ()
        case Negation(operand) | Labelled(operand):
            return (operand,)
        case Chain(nodes) | Call(_, nodes) | Group(nodes):
            return nodes
        case Comparison(left, _, right):
            return (left, right)
        case Attack(to_hit, target, _, damage):
            return (to_hit, damage) if target is None else (to_hit, target, damage)


def dice_terms(node: Tree) -> Iterator[Dice]:
    if isinstance(node, Dice):
        yield node
    for child in children(node):
        yield from dice_terms(child)


def first_d20(node: Tree) -> Dice | None:
    return next((term for term in dice_terms(node) if term.is_d20), None)


def rewritten(node: Node, rewrite: Callable[[Dice], Node]) -> Node:
    """A copy of the tree with each dice term passed through `rewrite`."""
    parts = tuple(rewritten(child, rewrite) for child in children(node))
    match node:
        case Number():
            return node
        case Dice():
            return rewrite(node)
        case Negation() | Labelled():
            return replace(node, operand=parts[0])
        case Chain():
            return replace(node, operands=parts)
        case Call():
            return replace(node, arguments=parts)
        case Group():
            return replace(node, members=parts)
        case Comparison():
            return replace(node, left=parts[0], right=parts[1])


def critical_damage(damage: Node) -> Node:
    """The damage with each dice term rolled twice and added."""
    return rewritten(damage, lambda term: Chain((term, term), ("+",)))


def unlabelled(node: Node) -> Node:
    return node.operand if isinstance(node, Labelled) else node
