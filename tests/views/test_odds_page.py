from PySide6.QtWidgets import QApplication


def cells(table, row):
    model = table.model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def test_it_opens_on_a_comparison(player, qtmodeltester):
    page = player.go_to("odds")
    assert cells(page.summary, 0) == ["2d6+3", "10", "2.42", "10", "5 to 15", "58.33%"]
    assert [figure.value.text() for figure in page.contest.figures] == ["50.00%", "8.33%", "41.67%"]
    for table in (page.summary, page.table):
        qtmodeltester.check(table.model())


def test_measure_target_and_fractions(player):
    page = player.go_to("odds")
    player.click(page.measures.buttons[1])
    player.replace(page.target, "15")
    page.fractions.setFocus()
    player.press("Space")
    assert cells(page.table, 11) == ["15", "1/36", "1/12"]
    assert cells(page.summary, 1)[-1] == "1/12"
    page.chart.setFocus()
    player.press("Right")
    assert page.chart.numbers().startswith("At least 4; 2d6+3: 100%; 1d12+3: 100%")


def test_a_roll_that_is_too_large_or_a_ninth_is_marked_and_the_rest_are_shown(player):
    page = player.go_to("odds")
    player.replace(page.box.editor, "1d4\n100000d6\n" + "1d6\n" * 7)
    assert page.summary.model().rowCount() == 7
    assert len(page.box.editor.extraSelections()) == 4


def test_a_keystroke_cancels_long_work(player):
    page = player.go_to("odds")
    player.press("Ctrl+A")
    player.type("1000d100")
    player.press("Backspace", "Backspace")
    player.settle()
    assert cells(page.summary, 0)[:2] == ["1000d1", "1,000"]


def test_wide_ranges_are_binned(player):
    page = player.go_to("odds")
    player.replace(page.box.editor, "1d1000000")
    assert cells(page.table, 0) == ["1 to 1,000", "0.10%"]
    assert page.chart.plot.slots == 200


def test_the_table_and_the_picture_are_copied(player):
    player.go_to("odds")
    assert "\n5\t2.7778%\t100%\t2.7778%\t8.3333%\t91.6667%\t16.6667%\n" in player.copy()
    player.copy_as("picture")
    assert QApplication.clipboard().image().width() > 500
