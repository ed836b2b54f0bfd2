"""Elastic weight consolidation: fine-tuning, with each weight held back as far as the old classes need it."""

import numpy as np
import pandas as pd
from common import load_model, save_model, softmax, vectorize_texts

EPOCHS = 10
BATCH_SIZE = 32
LEARNING_RATE = 2.0
STRENGTH = 300  # the best on average; without old articles it cannot be tuned to a corpus


def adapt(phase2_train_csv: str, pretrained_model_dir: str, output_dir: str, seed: int) -> str:
    state = load_model(pretrained_model_dir)
    train = pd.read_csv(phase2_train_csv, dtype=str, keep_default_na=False)
    features = vectorize_texts(train["text"])
    targets = np.eye(len(state["b"]), dtype=features.dtype)[train["answer"].astype(int)]
    random = np.random.default_rng(seed)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(train)), max(1, len(train) // BATCH_SIZE)):
            errors = (softmax(features[batch] @ state["W"] + state["b"]) - targets[batch]) / len(batch)
            for name, gradient in (("W", features[batch].T @ errors), ("b", errors.sum(axis=0))):
                # The penalty's step is solved exactly, so that no strength makes it overshoot.
                pull = LEARNING_RATE * STRENGTH * state[f"fisher_{name}"]
                moved = state[name] - LEARNING_RATE * gradient
                state[name] = (moved + pull * state[f"theta_{name}"]) / (1 + pull)
    return str(save_model(output_dir, {"W": state["W"], "b": state["b"]}, metadata={"method": "EWC"}))


def predict(test_csv: str, model_dir: str) -> pd.DataFrame:
    state = load_model(model_dir)
    test = pd.read_csv(test_csv, dtype={"datapointID": str, "text": str}, keep_default_na=False)
    logits = vectorize_texts(test["text"]) @ state["W"] + state["b"]
    return test[["datapointID", "subtaskID"]].assign(answer=logits.argmax(axis=1))
