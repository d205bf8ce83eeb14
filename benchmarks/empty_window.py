"""The least that a PySide6 app can be. `binary` freezes it with PyInstaller's defaults."""

from PySide6.QtWidgets import QApplication, QMainWindow

if __name__ == "__main__":
    application = QApplication([])
    window = QMainWindow(windowTitle="empty window")
    window.show()
    application.exec()
