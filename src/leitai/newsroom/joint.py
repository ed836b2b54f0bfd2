"""The ceiling: what logistic regression reaches on the same features when it still has the old articles."""

from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV

from leitai.newsroom.checkpoint import Features
from leitai.newsroom.scorer import Labels, metrics

INVERSE_PENALTIES = (0.3, 1, 3, 10, 30, 100)
FOLDS = 3
MAX_ITERATIONS = 1000


def joint_metrics(train: Features, labels: Labels, hidden: Features, answers: Labels) -> dict[str, float]:
    """The penalty is chosen by cross-validation on the training articles, without the hidden ones."""
    search = GridSearchCV(LogisticRegression(max_iter=MAX_ITERATIONS), {"C": INVERSE_PENALTIES}, cv=FOLDS)
    return metrics(answers, search.fit(csr_array(train, dtype=float), labels).predict(hidden))
