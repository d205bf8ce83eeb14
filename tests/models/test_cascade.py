from diceapp.models.cascade import CascadeModel


def test_every_digit_survives_the_signal(qtbot, roller, store, jobs, rng):
    rng.faces = [6, 6, 6**2, 6**4, 6**8, 6**16, 6**32]
    model = CascadeModel(roller, store, jobs)
    with qtbot.waitSignal(model.fired) as signal:
        model.fire()
    assert signal.args[0].result == 7958661109946400884391936
