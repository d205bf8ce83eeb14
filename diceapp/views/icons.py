"""The vector icons, drawn in the colour of the moment at whatever size is asked for."""

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from diceapp.storage.places import resource

_SIZES = (18, 24, 36, 48, 72)


def icon(name: str, color: str, checked_color: str | None = None, gap: float = 0) -> QIcon:
    """`gap` adds room on the right, as a share of the height: Qt sets a button's text too close."""
    result = QIcon()
    source = resource("icons", f"{name}.svg").read_bytes()
    for state, ink in ((QIcon.State.Off, color), (QIcon.State.On, checked_color)):
        if ink:
            renderer = QSvgRenderer(QByteArray(source.replace(b"currentColor", ink.encode())))
            for size in _SIZES:
                result.addPixmap(_rendered(renderer, size, gap), QIcon.Mode.Normal, state)
    return result


def app_icon() -> QIcon:
    result = QIcon()
    renderer = QSvgRenderer(str(resource("icons", "diceapp.svg")))
    for size in (32, 64, 128):
        result.addPixmap(_rendered(renderer, size))
    return result


def _rendered(renderer: QSvgRenderer, size: int, gap: float = 0) -> QPixmap:
    pixmap = QPixmap(round(size * (1 + gap)), size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        renderer.render(painter, QRectF(0, 0, size, size))
    return pixmap
