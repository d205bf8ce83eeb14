import pytest
from PySide6.QtWidgets import QMenu, QTableView

from diceapp.views import theme
from tests.views.screens import SCREENS, open_screen


@pytest.mark.parametrize(("kind", "widget"), [("QMenu", QMenu), ("QAbstractItemView", QTableView)])
def test_menus_and_tables_are_not_left_in_the_systems_smaller_font(
    application, qtbot, kind, widget
):
    application.setFont(theme.font(0.8), kind)
    assert application.font(kind).pointSizeF() < theme.font().pointSizeF()
    theme.apply(application, dark=True)
    made = widget()
    qtbot.addWidget(made)
    made.ensurePolished()
    assert made.font().pointSizeF() == theme.font().pointSizeF()


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_looks_the_same_after_the_theme_is_changed_and_changed_back(player, name):
    def in_theme(key):
        player.bench.appearance.themes[key].trigger()
        player.settle()
        return player.page.grab().toImage()

    player.bench.appearance.themes["dark"].trigger()
    player.bench.appearance.animation.setChecked(False)
    open_screen(player, name)
    player.window.toast.hide()
    before, light, after = map(in_theme, ("dark", "light", "dark"))
    assert light != before
    assert after == before
