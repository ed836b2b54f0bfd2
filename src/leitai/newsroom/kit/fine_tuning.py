"""Fine-tuning: go on training the checkpoint on the new classes. It learns them, and forgets the old ones."""

import numpy as np
import pandas as pd
from common import load_model, save_model, softmax, vectorize_texts

EPOCHS = 10
BATCH_SIZE = 32
LEARNING_RATE = 2.0


def adapt(phase2_train_csv: str, pretrained_model_dir: str, output_dir: str, seed: int) -> str:
    state = load_model(pretrained_model_dir)
    weights, bias = state["W"], state["b"]
    train = pd.read_csv(phase2_train_csv, dtype=str, keep_default_na=False)
    features = vectorize_texts(train["text"])
    targets = np.eye(len(bias), dtype=features.dtype)[train["answer"].astype(int)]
    random = np.random.default_rng(seed)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(train)), max(1, len(train) // BATCH_SIZE)):
            errors = (softmax(features[batch] @ weights + bias) - targets[batch]) / len(batch)
            weights -= LEARNING_RATE * features[batch].T @ errors
            bias -= LEARNING_RATE * errors.sum(axis=0)
    return str(save_model(output_dir, {"W": weights, "b": bias}, metadata={"method": "fine-tuning"}))


def predict(test_csv: str, model_dir: str) -> pd.DataFrame:
    state = load_model(model_dir)
    test = pd.read_csv(test_csv, dtype={"datapointID": str, "text": str}, keep_default_na=False)
    logits = vectorize_texts(test["text"]) @ state["W"] + state["b"]
    return test[["datapointID", "subtaskID"]].assign(answer=logits.argmax(axis=1))
