"""What pages call the metrics and protocols. One that a plugin adds goes by its own name."""

from django.utils.translation import gettext_lazy as _

METRICS = {
    "segmentation": _("Segmentation (mIoU)"),
    "classification": _("Classification"),
    "detection": _("Detection (mAP)"),
    "language-model": _("JSON match"),
    "nlp": _("Cross-entropy"),
    "speech": _("Speech (SI-SDR)"),
    "temporal": _("Time series (RMSE)"),
    "robot": _("Mean return"),
    "accuracy": _("Accuracy"),
    "macro-f1": _("Macro-F1"),
    "auc": "AUC",
    "rmse": "RMSE",
    "script": _("Own scoring script"),
    "webnav": _("Success rate"),
    "newsroom": _("Continual learning"),
    "codabench": "Codabench",
}
PROTOCOLS = {
    "script": _("A ZIP with start.sh"),
    "predictions": _("Result files, zipped or bare"),
    "functions": _("A ZIP with a Python module"),
    "episodes": _("A ZIP with an agent"),
    "match": _("A ZIP with an agent"),
    "codabench": _("A Codabench submission"),
}


def metric_label(name: str) -> str:
    return str(METRICS.get(name, name))


def protocol_label(name: str) -> str:
    return str(PROTOCOLS.get(name, name))
