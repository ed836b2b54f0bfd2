"""Cuts the hum, then keeps the parts of the spectrogram that rise above the hiss (a Wiener filter)."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 8000
LOWEST_VOICE_HZ = 120
FRAME, HOP = 1024, 128
WINDOW = np.hanning(FRAME)


def predict(recording: NDArray[np.float32]) -> NDArray[np.float32]:
    spectrum = np.fft.rfft(recording)
    spectrum[np.fft.rfftfreq(len(recording), 1 / RATE_HZ) < LOWEST_VOICE_HZ] = 0
    padded = np.pad(np.fft.irfft(spectrum), FRAME)
    starts = range(0, len(padded) - FRAME, HOP)
    frames = np.fft.rfft([padded[start : start + FRAME] * WINDOW for start in starts])
    power = np.abs(frames) ** 2 + 1e-12
    hiss = power[:, FRAME // 3 :].mean()  # the voice never reaches the top of the band
    voice = np.zeros(len(padded))
    for start, frame in zip(starts, np.fft.irfft(frames / (1 + (6 * hiss / power) ** 3)), strict=True):
        voice[start : start + FRAME] += frame * WINDOW
    return voice[FRAME:-FRAME].astype(np.float32)


for path in sorted(Path("data/input").glob("*.npy")):
    np.save(Path("data/output", path.name), predict(np.load(path)))
