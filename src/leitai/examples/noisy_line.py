"""Speech: a hummed tune on a telephone line with hiss and mains hum."""

from pathlib import Path

import numpy as np

from leitai.examples.assembly import Case, assemble_script_problem

RATE_HZ = 8000
NOTES = 4  # in a recording of one second
PITCH_HZ = (190, 420)
HARMONICS = np.arange(1, 6)[:, None]
MAINS_HZ = 50
HISS, HUM = 0.09, 0.15
TESTS, CASES = 40, 70


def _recording(random: np.random.Generator) -> Case:
    seconds = np.arange(RATE_HZ) / RATE_HZ
    note = seconds[: RATE_HZ // NOTES]
    swell = np.sin(np.pi * note * NOTES) ** 2
    timbre = random.uniform(0.15, 0.35, HARMONICS.shape) / HARMONICS
    pitches = random.uniform(*PITCH_HZ, NOTES)
    voice = np.concatenate(
        [swell * (timbre * np.sin(2 * np.pi * pitch * HARMONICS * note)).sum(axis=0) for pitch in pitches]
    )
    hum = HUM * np.sin(2 * np.pi * (MAINS_HZ * seconds + random.random()))
    return (voice + hum + random.normal(0, HISS, RATE_HZ)).astype(np.float32), voice.astype(np.float32)


def build(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    assemble_script_problem("noisy_line", folder, seed, [_recording(random) for _ in range(CASES)], TESTS)
