"""All of a character's actions, and finding one by its name."""

from collections.abc import Iterator, Mapping

from diceapp.core.character.actions.action import Action
from diceapp.core.character.actions.attacks import attack_actions
from diceapp.core.character.actions.checks import CHECK_NAMES, check_action
from diceapp.core.character.actions.spells import spell_action, spell_name
from diceapp.core.character.sheet import Character
from diceapp.core.errors import DiceError
from diceapp.core.text.search import best_matches, plain, starts_words


class Actions(Mapping[str, Action]):
    """By key. A check or a spell is built only when it is looked up, a spell at its own level."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self._built: dict[str, Action] = {}
        for attack in character.stored.attacks:
            self._built |= attack_actions(character, attack)
        self._spells = {each.key: each for each in character.stored.spells}
        self.names = CHECK_NAMES | {key: action.name for key, action in self._built.items()}
        self.names |= {key: spell_name(spell) for key, spell in self._spells.items()}

    def __getitem__(self, key: str) -> Action:
        if key not in self._built:
            if key in CHECK_NAMES:
                self._built[key] = check_action(self.character, key)
            else:
                self._built[key] = spell_action(self.character, self._spells[key])
        return self._built[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __contains__(self, key: object) -> bool:
        return key in self.names


def actions(character: Character) -> Actions:
    return Actions(character)


def search_actions(available: Actions, typed: str) -> list[str]:
    """The keys of all that some letters may name, the best first."""
    return best_matches(available, available.names.__getitem__, typed)


def find_action(available: Actions, typed: str) -> str:
    """The key of the one action that some first letters name, such as "dex s" or "stea"."""
    words, names = plain(typed).split(), available.names
    found = [key for key in names if starts_words(words, plain(names[key]).split())]
    # A weapon's other grips do not make its own name unclear.
    matches = [key for key in found if "/" not in key or key.partition("/")[0] not in found]
    exact = [key for key in matches if plain(names[key]).split() == words]
    if exact or len(matches) == 1:
        return (exact or matches)[0]
    if not matches:
        raise DiceError(f"No check, save, skill, attack or spell is called “{typed.strip()[:40]}”.")
    rivals = " or ".join(names[key] for key in matches[:4])
    raise DiceError(f"That could be {rivals}. Type a little more.")
