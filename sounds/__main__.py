from sounds.mastering import write
from sounds.recipes import RECIPES

for name in RECIPES:
    write(name)
