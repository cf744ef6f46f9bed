"""Writes a small synthetic grader study, and what scikit-learn makes of it, for the tests of `oct agreement`.

    python study_fixtures.py ../../../tools/oct-cli/src/test/resources/org/octgrader/cli/study

expected.json maps JSON pointers into the command's output to their values; null is "undefined".
"""
import json
import sys
import warnings
from pathlib import Path

import krippendorff
import numpy as np
import pandas as pd
from sklearn import metrics as sk

warnings.simplefilter("ignore")
LABELS = "SRF IRF IRC HF DRUSEN RPD ERM GA ORA FPED HEALTHY".split()
GRADERS, IMAGES = list("abcd"), 30
folder, rng = Path(sys.argv[1]), np.random.default_rng(2)

truth = rng.random((IMAGES, 11)) < 0.2
grades = (truth ^ (rng.random((4, IMAGES, 11)) < 0.1)).astype(float)  # grader, image, label
grades[:, :, LABELS.index("GA")] = 0  # one class only
grades[:, 0] = 0  # no label wins
grades[rng.random(grades.shape) < 0.03] = 0.5
grades[rng.random(grades.shape) < 0.03] = np.nan
state = rng.choice(["graded", "not asked", "ungradable"], (4, IMAGES), p=[0.8, 0.15, 0.05])
state[0] = "graded"
scores = np.clip(0.3 + 0.4 * truth + rng.normal(0, 0.2, truth.shape), 0, 1).round(2)
scores[:, LABELS.index("RPD")] = np.nan  # not assessed
scores[5] = np.nan  # ungradable
calls = np.where(np.isnan(scores), np.nan, scores >= 0.4)  # the model's own threshold

pd.DataFrame([dict(image=f"scans/{i}.png", patient=f"P{i // 2}", grader=name, gradable=state[g, i] == "graded",
                   **dict(zip(LABELS, grades[g, i])))
              for i in range(IMAGES) for g, name in enumerate(GRADERS) if state[g, i] != "not asked"]
             ).to_csv(folder / "grades.csv", index=False, float_format="%g")
pd.DataFrame([dict(image=f"study/scans/{i}.png", series=0, bscan=0, gradable=str(i != 5).lower(),
                   **dict(zip(LABELS, scores[i])), present=" ".join(np.array(LABELS)[calls[i] == 1]), warnings="")
              for i in range(IMAGES)]).to_csv(folder / "predictions.csv", index=False, float_format="%g")


def majority(voters):
    yes, no = (voters == 1).sum(0), (voters == 0).sum(0)
    return np.where(yes + no > 0, yes >= no, np.nan)


def score(metric, reference, other, **options):
    both = ~np.isnan(reference) & ~np.isnan(other)
    return metric(reference[both], other[both], **options)


def kappa(reference, other):
    return score(sk.cohen_kappa_score, reference, other, labels=[0, 1])


grades[(grades == 0.5) | (state != "graded")[:, :, None]] = np.nan
shared = (state == "graded").sum(0) > 1
grades, scores, calls = grades[:, shared], scores[shared], calls[shared]
kept = (majority(grades) == 1).any(1)
grades, scores, calls = grades[:, kept], scores[kept], calls[kept]
expected = {"/images": kept.sum(), "/unagreed_images": (~kept).sum()}
grader_kappas = np.zeros((4, 11))
for l, label in enumerate(LABELS):
    own, call = grades[:, :, l], calls[:, l]
    own = np.where((~np.isnan(own)).sum(0) > 1, own, np.nan)  # one grade says nothing of agreement
    full, others = majority(own), [majority(np.delete(own, g, 0)) for g in range(4)]
    grader_kappas[:, l] = [kappa(others[g], own[g]) for g in range(4)]
    for g, name in enumerate(GRADERS):
        expected[f"/graders/{name}/{label}/kappa_majority"] = kappa(full, own[g])
        expected[f"/graders/{name}/{label}/kappa_leave_out"] = grader_kappas[g, l]
    expected[f"/labels/{label}/pairwise_kappa/b/d"] = kappa(own[1], own[3])
    expected[f"/labels/{label}/krippendorff_alpha"] = krippendorff.alpha(
        own, value_domain=[0, 1], level_of_measurement="nominal")
    if label != "RPD":
        model = f"/model/labels/{label}/"
        expected[model + "kappa"] = kappa(full, call)
        expected[model + "auc"] = score(sk.roc_auc_score, full, scores[:, l])
        expected[model + "kappa_leave_out"] = np.nanmean([kappa(other, call) for other in others])
        expected[model + "kappa_as_voter"] = kappa(np.where(np.isnan(full), np.nan, majority(np.vstack([own, call]))), call)
expected["/across_graders/kappa_leave_out/mean"] = np.nanmean(grader_kappas, 1).mean()
expected["/across_graders/kappa_leave_out/sd"] = np.nanmean(grader_kappas, 1).std(ddof=1)
expected["/labels_per_image/mean"] = np.nansum(majority(grades), 1).mean()
(folder / "expected.json").write_text(
    json.dumps({k: None if np.isnan(v) else float(v) for k, v in expected.items()}, indent=0) + "\n")
