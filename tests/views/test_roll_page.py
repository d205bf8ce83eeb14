from PySide6.QtCore import QPoint, Qt

EXAMPLE_FACES = [6, 3, 5, 10, 7, 1, 4, 9, 3, 2, 2, 1, 3]


def click_row(player, row, modifier=Qt.KeyboardModifier.NoModifier):
    results = player.page.results
    corner = results.visualRect(results.model().index(row, 0)).topLeft()
    player.click(results.viewport(), corner + QPoint(10, 10), modifier)


def test_it_opens_on_the_example_ready_to_roll_and_copy(player, rng):
    assert player.focus is player.page.editor
    rng.faces = list(EXAMPLE_FACES)
    player.press("Ctrl+Return")
    assert player.copy() == "14: 6 3 5\n22: 10 7 1 4\n9: 9\n11: 3 2 2 1 3"
    assert player.toast == "Copied 4 rolls."


def test_selected_text_is_copied_as_text(player):
    player.press("Ctrl+Enter", "Ctrl+A")
    assert player.copy() == "3d6\n4d12\n1d10\n5d4"


def test_selected_rows_are_summed_and_copied(player, rng):
    rng.faces = list(EXAMPLE_FACES)
    player.click(player.page.roll_button)
    click_row(player, 0)
    click_row(player, 2, Qt.KeyboardModifier.ControlModifier)
    assert player.page.summary.text() == "Sum of the 2 selected: 23"
    player.click(player.page.copy_button.button)
    assert player.clipboard == "14: 6 3 5\n9: 9"


def test_the_form_alone_makes_a_list(player):
    page = player.page
    player.click(page.clear_button)
    player.click(page.form.add)
    for field, text in (
        (page.form.count, "1"),
        (page.form.sides, "20"),
        (page.form.modifier, "-3"),
    ):
        player.replace(field, text)
    player.press("Return")
    assert page.editor.toPlainText() == "2d6\n1d20-3"
    player.click(page.remove_button)
    assert page.editor.toPlainText() == "2d6"


def test_clearing_can_be_undone(player):
    player.click(player.page.clear_button)
    player.click(player.window.toast.offer)
    assert player.page.editor.toPlainText() == "3d6\n4d12\n1d10\n5d4"


def test_a_bad_line_is_marked_and_nothing_rolls(player):
    page = player.page
    player.replace(page.editor, "3d6\n🔥: 3d8zz1")
    player.press("Ctrl+Return")
    assert "Line 2" in page.problem.text()
    assert page.editor.extraSelections()[-1].cursor.selectedText() == "zz"
    assert page.results.model().rowCount() == 0
    player.press("End", "Backspace", "Backspace", "Backspace", "Ctrl+Return")
    assert not page.problem.isVisible()
    assert page.results.model().rowCount() == 2


def test_a_dropped_file_replaces_the_list(player, tmp_path):
    page = player.page
    for number, target in enumerate((page.editor.viewport(), page.viewport()), 1):
        (tmp_path / "list.txt").write_bytes(f"Épée: {number}d8\r\n".encode("cp1252"))
        player.drop(target, tmp_path / "list.txt")
        assert page.editor.toPlainText() == f"Épée: {number}d8\n"
    (tmp_path / "list.txt").write_bytes(b"1d6\n" * 300_000)
    player.drop(page.editor.viewport(), tmp_path / "list.txt")
    assert "1 MB" in page.problem.text()
    assert page.editor.toPlainText() == "Épée: 2d8\n"
