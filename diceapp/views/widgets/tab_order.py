"""Makes Tab follow the layout, whatever the order in which the widgets were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMainWindow, QScrollArea, QWidget


def follow_layout(window: QWidget) -> None:
    for first, second in pairwise(stops(window)):
        QWidget.setTabOrder(first, second)


def stops(widget: QWidget | None) -> Iterator[QWidget]:
    if isinstance(widget, QMainWindow):
        yield from stops(widget.centralWidget())
    elif isinstance(widget, QScrollArea):
        yield from stops(widget.widget())
    elif widget and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
        yield widget
    elif widget and (layout := widget.layout()):
        yield from _in_layout(layout)


def _in_layout(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        if item := layout.itemAt(index):
            inner = item.layout()
            yield from _in_layout(inner) if inner else stops(item.widget())
