from PySide6.QtCore import QPoint


def test_it_updates_while_typing_and_copies_from_a_number_field(player):
    calculator = player.go_to("pig").calculator
    assert calculator.expected.value.text() == "8.141795"
    player.replace(calculator.sides, "4")
    player.press("Tab")
    player.type("1")
    assert calculator.nothing.value.text() == "25.00%"
    assert calculator.best.text() == "Best: hold at 9 or 10"
    player.press("Ctrl+A")
    assert player.copy().endswith("(m = 4), holding at n = 1: expected turn score 2.250000")


def test_clicking_the_curve_sets_n(player):
    calculator = player.go_to("pig").calculator
    player.click(calculator.curve, QPoint(calculator.curve.width() - 2, 50))
    assert calculator.hold.value() == 60
    player.click(calculator.best_button)
    assert calculator.hold.value() == 20
