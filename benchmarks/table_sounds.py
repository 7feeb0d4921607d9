"""Measures the table's sounds and draws their spectrograms: python -m benchmarks.table_sounds"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from tools.sounds import measuring
from tools.sounds.mastering import read
from tools.sounds.recipes import RECIPES
from tools.sounds.synthesis import RATE

PICTURE = Path(__file__).parent / "reports/table-sounds.png"


def main() -> None:
    waves = {name: read(name) for name in RECIPES}
    print("| Sound | Length | Loudness | Peak | Left on a phone | Worst click | Longest note | Most like |")
    print("| --- " * 8 + "|")
    figure, panels = plt.subplots(3, 3, figsize=(11, 7), sharey=True, layout="constrained")
    for (name, wave), panel in zip(waves.items(), panels.flat, strict=True):
        likeness, nearest = max((measuring.likeness(wave, waves[other]), other) for other in waves if other != name)
        print(
            f"| {name} | {len(wave) / RATE:.1f} s | {measuring.loudness(wave):.1f} dB "
            f"| {20 * np.log10(np.abs(wave).max()):.1f} dB | {measuring.share_on_a_phone(wave):.0%} "
            f"| {measuring.worst_click(wave):.0f} dB | {measuring.longest_note(wave):.2f} s "
            f"| {nearest}, {likeness:.2f} |"
        )
        level = 10 * np.log10(measuring.spectrogram(wave).T + 1e-12)
        extent = (0, len(wave) / RATE, 0, RATE / 2000)
        panel.imshow(level, origin="lower", aspect="auto", extent=extent, cmap="magma", vmin=level.max() - 55)
        panel.set(title=name, ylim=(0, 8))
    figure.supxlabel("seconds")
    figure.supylabel("kHz")
    figure.savefig(PICTURE, dpi=80)


if __name__ == "__main__":
    main()
