import pytest


@pytest.fixture
def game(weerwolven):
    """A village in its first hanging round."""
    return weerwolven(["Fay", "Gus", "Hanna", "Ivo"], Anna="wolf", Bram="wolf", Cas="seer", Dina="wizard", Eva="hunter")
