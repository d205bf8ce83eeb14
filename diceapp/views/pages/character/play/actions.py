"""The attacks and the spells."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from diceapp.core.character import supplies
from diceapp.core.character.fields import SPELL_LEVELS, SpellRecord
from diceapp.core.character.playing import casting
from diceapp.models.character.play import PlayModel
from diceapp.views.pages.character.play.action_tiles import attack_entries, spell_entry
from diceapp.views.pages.character.play.faces import Entry, Face, Look, Size, Words, plain_face
from diceapp.views.pages.character.play.tile import Tile
from diceapp.views.pages.character.play.tile_group import ROWS, Section
from diceapp.views.widgets.basic import column

_LINES_WIDE = 16


class Attacks(Section):
    """Weapons, and the cantrips that deal damage."""

    def __init__(self, play: PlayModel, start_editing: Callable[[], object]) -> None:
        super().__init__("Attacks", ROWS)
        self._play = play
        face = Face("Add a weapon", (Words("+ Weapon or spell", Size.BOLD, "accent"),))
        self._invitation = Entry("add", face, lambda _: start_editing())

    def refresh(self) -> None:
        play, stored, entries = self._play, self._play.characters.character.stored, []
        for key in play.actions:
            if key.startswith(f"{stored.attacks.key}."):
                entries += attack_entries(play, key)
        for spell in stored.spells:
            if _is_an_attack(play, spell):
                entries += attack_entries(play, spell.key, spell)
        self.show_entries(entries or [self._invitation])


class Spells(QWidget):
    """By level and name. Those that are not prepared are folded away, unless they are rituals."""

    folded = Signal()
    """Those that are not prepared were folded away or out, and it needs refreshing."""

    def __init__(self, play: PlayModel) -> None:
        super().__init__()
        self._play = play
        self._shows_all = False
        self._entries: dict[str, tuple[object, Entry]] = {}
        """By the spell's key: what its entry was made from, and the entry."""
        width = _LINES_WIDE * self.fontMetrics().height()
        self._levels = {
            level: Section(f"Level {level}" if level else "Cantrips", width)
            for level in (0, *SPELL_LEVELS)
        }
        self.fold = Section("")
        self.lines = column(*self._levels.values(), self.fold)
        self.setLayout(self.lines)

    @property
    def tiles(self) -> dict[str, Tile]:
        return {key: tile for each in self._levels.values() for key, tile in each.tiles.items()}

    def refreshing(self) -> Iterator[None]:
        """Refresh them a level at a time. It yields wherever it can pause."""
        play, character = self._play, self._play.characters.character
        highest = max((each.level for each in supplies.usable_slots(character, 1)), default=0)
        spells: dict[int, list[SpellRecord]] = {level: [] for level in self._levels}
        unprepared = 0
        for spell in sorted(character.stored.spells, key=lambda each: each.name.value.casefold()):
            if casting.needs_slot(spell) and not (spell.prepared.value or spell.ritual.value):
                unprepared += 1
                if not self._shows_all:
                    continue
            spells[spell.level.value].append(spell)
        for level, section in self._levels.items():
            entries = []
            for spell in spells[level]:
                if not _is_an_attack(play, spell):
                    entries.append(self._entry(spell, has_slot=level <= highest))
                    yield
            section.show_entries(entries)
            yield
        title = f"{'Hide' if self._shows_all else 'Show'} {unprepared} not prepared"
        fold = Entry("fold", plain_face(title, look=Look.OFF), lambda _: self._toggle_fold())
        self.fold.show_entries([fold] if unprepared else [])

    def _entry(self, spell: SpellRecord, *, has_slot: bool) -> Entry:
        play, key = self._play, spell.key
        again = casting.repeat_of(play.characters.character, spell)
        source = spell, play.actions[key], play.odds_summaries.get(key), has_slot, again
        if key not in self._entries or self._entries[key][0] != source:
            self._entries[key] = source, spell_entry(play, spell, again, has_slot=has_slot)
        return self._entries[key][1]

    def _toggle_fold(self) -> None:
        self._shows_all = not self._shows_all
        self.folded.emit()


def _is_an_attack(play: PlayModel, spell: SpellRecord) -> bool:
    return spell.level.value == 0 and play.actions[spell.key].deals_damage
