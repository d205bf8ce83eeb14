"""A character's own d20 rolls: checks, saves, skills and initiative."""

from diceapp.core.character.actions.action import Action
from diceapp.core.character.actions.applying import with_d20_effects
from diceapp.core.character.sheet import Character
from diceapp.core.character.srd.rules import ABILITIES, SKILLS

DEATH_SAVE, INITIATIVE, CONCENTRATION = "death_save", "initiative", "concentration"
_CHECKS = ("checks", "d20_tests")
_SAVES = ("saves", "attacks_and_saves", "d20_tests")
CHECK_NAMES = {
    **{
        f"{kind}.{key}": f"{name} {kind}"
        for key, name in ABILITIES.items()
        for kind in ("check", "save")
    },
    **{f"skill.{key}": skill.name for key, skill in SKILLS.items()},
    INITIATIVE: "Initiative",
    DEATH_SAVE: "Death save",
    CONCENTRATION: "Concentration",
}
"""By key: `check.dex`, `save.dex`, `skill.stealth`, and the three constants."""


def check_action(character: Character, key: str) -> Action:
    bonus, targets = _bonus_and_targets(character, key)
    is_noisy = key == "skill.stealth" and character.stored.armour.stealth_disadvantage.value
    action = Action(CHECK_NAMES[key], bonus=bonus, disadvantage=("Armour",) if is_noisy else ())
    return with_d20_effects(character, action, key, *targets)


def _bonus_and_targets(character: Character, key: str) -> tuple[int, tuple[str, ...]]:
    """The targets are those beside its own key by which an effect reaches it."""
    kind, _, name = key.partition(".")
    if kind == "check":
        return character.modifier(name) + character.flat(key, *_CHECKS), _CHECKS
    if kind == "save":
        return character.save_bonus(name), _SAVES
    if kind == "skill":
        return character.skill_bonus(name), (f"check.{SKILLS[name].ability}", *_CHECKS)
    if key == INITIATIVE:
        return character.initiative, ("check.dex", *_CHECKS)
    if key == DEATH_SAVE:
        return character.flat(key, *_SAVES), _SAVES
    return character.save_bonus("con") + character.flat(key), ("save.con", *_SAVES)
