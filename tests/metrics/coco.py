"""Random detection problems, and their mAP by the COCO evaluator. The benchmark uses both too."""

import contextlib
import io

import numpy as np


def scene(random, classes, truths, guesses):
    """One file. True boxes keep apart, so that the matching rules of VOC and COCO agree."""
    answer, prediction = np.zeros((classes, truths, 4)), np.zeros((classes, guesses, 5))
    count = random.integers(truths + 1)
    corners = np.c_[300.0 * np.arange(truths), np.zeros(truths)] + random.uniform(0, 20, (truths, 2))
    boxes = np.c_[corners, corners + random.uniform(40, 80, (truths, 2))]
    labels = random.integers(classes, size=truths)
    answer[labels[:count], np.arange(count)] = boxes[:count]
    aims = random.integers(truths, size=guesses)
    guessed = np.where(random.random(guesses) < 0.8, labels[aims], random.integers(classes, size=guesses))
    moved = boxes[aims] + random.uniform(-16, 16, (guesses, 4))
    prediction[guessed, np.arange(guesses)] = np.c_[moved, random.random(guesses)]
    return answer, prediction


def _records(arrays):
    records = []
    for image, array in enumerate(arrays, 1):
        for label, slot in np.argwhere(array.any(axis=2)).tolist():
            x1, y1, x2, y2, *confidence = array[label, slot].tolist()
            record = {"image_id": image, "category_id": label + 1, "bbox": [x1, y1, x2 - x1, y2 - y1]}
            truth = {"id": len(records) + 1, "area": (x2 - x1) * (y2 - y1), "iscrowd": 0}
            records.append(record | ({"score": confidence[0]} if confidence else truth))
    return records


def in_coco_format(scenes):
    answers, predictions = zip(*scenes, strict=True)
    truths = {
        "info": {},
        "images": [{"id": image + 1, "width": 9999, "height": 9999} for image in range(len(scenes))],
        "categories": [{"id": label + 1, "name": str(label)} for label in range(len(answers[0]))],
        "annotations": _records(answers),
    }
    return truths, _records(predictions)


def evaluate(evaluator, iou):
    """Only what Leitai computes too: one threshold, one range of areas and one cap on detections."""
    evaluator.params.iouThrs = np.array([iou])
    evaluator.params.areaRng, evaluator.params.areaRngLbl = [[0, 1e10]], ["all"]
    evaluator.params.maxDets = [1000]
    evaluator.evaluate()
    evaluator.accumulate()
    precision = np.asarray(evaluator.eval["precision"])
    return float(precision[precision > -1].mean())


def pycocotools_map(truths, detections, iou=0.5):
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    with contextlib.redirect_stdout(io.StringIO()):
        known = COCO()
        known.dataset = truths
        known.createIndex()
        return evaluate(COCOeval(known, known.loadRes([dict(one) for one in detections]), "bbox"), iou)
