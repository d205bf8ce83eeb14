"""What tests of every layer share."""

import json
from pathlib import Path
from random import Random

ROOT = Path(__file__).parent.parent


def reference(name):
    return json.loads((ROOT / "tests" / "reference" / f"{name}.json").read_text(encoding="utf-8"))


class Scripted(Random):
    """Gives these faces in order, and then seeded ones."""

    def __init__(self, *faces):
        super().__init__(0)
        self.faces = list(faces)
        self.sides_asked = []

    def randint(self, low, high):
        self.sides_asked.append(high)
        if not self.faces:
            return super().randint(low, high)
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)
