import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit

from diceapp.views.widgets.notices import Notice
from tests.views.screens import open_screen

NOTICE = Notice("Started a new game.", "Undo", lambda: None)


def covered(player):
    def place(widget):
        return QRect(widget.mapToGlobal(QPoint()), widget.size())

    toast = player.window.toast
    assert toast.isVisible()
    assert place(player.page).contains(place(toast))
    return [
        control.accessibleName()
        for kind in (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit)
        for control in player.page.findChildren(kind)
        if control.isVisible() and place(control).intersects(place(toast))
    ]


@pytest.mark.parametrize("name", ["welcome", "roll", "a game", "odds", "cascade"])
def test_a_notice_covers_no_control(player, name):
    open_screen(player, name)
    for size in ((1024, 655), (900, 600)):
        player.window.resize(*size)
        player.settle()
        player.page.noticed.emit(NOTICE)
        assert covered(player) == []


def test_a_notice_keeps_clear_as_the_tabs_of_pig_change(player):
    player.window.resize(900, 600)
    player.go_to("pig").noticed.emit(NOTICE)
    for number in "3214":
        player.press(f"Alt+{number}")
        player.window.toast._timer.stop()
        player.settle()
        assert covered(player) == []


@pytest.mark.parametrize(
    "find",
    [lambda player: player.bench.saved_rolls_window, lambda player: player.page.worth_window],
)
def test_a_notice_stays_at_the_foot_of_a_dialog_that_is_resized(player, find):
    player.go_to("character")
    dialog = find(player)
    dialog.show()
    dialog.toast.show_notice(NOTICE)
    gap = dialog.height() - dialog.toast.geometry().bottom()
    dialog.resize(dialog.width() + 200, dialog.height() + 150)
    player.settle()
    assert dialog.height() - dialog.toast.geometry().bottom() == gap
    assert abs(dialog.toast.geometry().center().x() - dialog.width() / 2) <= 2
    dialog.close()
