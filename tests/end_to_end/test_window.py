def test_roll_cascade_and_pig_reach_the_clipboard(desktop, command):
    desktop.launch(command)
    desktop.press("ctrl+a", "Delete")
    desktop.paste('["3d6", "4d12", "1d10", "5d4"]')
    desktop.press("ctrl+Return")
    lines = desktop.copy().split("\n")
    for line, (count, sides) in zip(lines, [(3, 6), (4, 12), (1, 10), (5, 4)], strict=True):
        total, dice = line.split(": ")
        faces = [int(face) for face in dice.split(" ")]
        assert (len(faces), sum(faces)) == (count, int(total))
        assert all(1 <= face <= sides for face in faces)

    desktop.press("ctrl+2")
    assert "2d6+3\t10\t2.42\t10\t5 to 15" in desktop.copy()

    desktop.press("ctrl+3", "ctrl+Return")
    assert 1 <= int(desktop.copy()) <= 6**32

    desktop.press("ctrl+4", "Tab")
    desktop.type("21")
    desktop.press("ctrl+KP_Enter")
    assert desktop.copy().endswith("(m = 6), holding at n = 21: expected turn score 8.141795")
    assert desktop.quit() == ""


def test_the_commands(command, output):
    assert output(*command, "roll", "3d1", "+2") == "5: [1 1 1] + 2\n"
    assert "Mean     2,195\n" in output(*command, "odds", "200d20ro1")
    assert output(*command, "pig", "6", "20").startswith("8.14179")
