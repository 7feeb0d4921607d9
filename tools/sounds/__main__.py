from tools.sounds.mastering import write
from tools.sounds.recipes import RECIPES

for name in RECIPES:
    write(name)
