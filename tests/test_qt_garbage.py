from PySide6.QtCore import QObject

from tests import qt_garbage


class Looped(QObject):
    def __init__(self, parent=None):
        super().__init__(parent)
        self.itself = self


def test_only_a_dropped_object_with_no_parent_is_left_to_the_collector(qapp):
    parent = QObject()
    with qt_garbage.watching() as freed:
        Looped()
        Looped(parent)
        QObject()
    assert freed == ["Looped"]
