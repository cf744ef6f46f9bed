"""Prints the expected values of oct-eval's metrics, as other libraries compute them.

    pip install -r requirements.txt && pip install --no-deps irrCAC==0.4.4 MLstatkit==0.1.91
    python metric_fixtures.py > ../../../oct-eval/src/test/resources/org/octgrader/eval/metrics/expected.jsonl

null is "undefined". scikit-learn answers some undefined cases with 0 or with a mean over fewer classes; `unless`
marks each of those.
"""
import json
import warnings
from importlib.metadata import version

import krippendorff
import numpy as np
import pandas as pd
from irrCAC.raw import CAC
from MLstatkit import Delong_test
from scipy.stats import mannwhitneyu
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve
from statsmodels.stats.inter_rater import fleiss_kappa

warnings.simplefilter("ignore")
rng = np.random.default_rng(1)


def emit(kind, name, source, inputs, **expected):
    expected = {k: float(v) if np.isfinite(v) else None for k, v in expected.items()}
    source = ", ".join(f"{package} {version(package)}" for package in source.split())
    inputs = {k: np.asarray(v).tolist() for k, v in inputs.items()}
    print(json.dumps(dict(kind=kind, name=name, source=source, expected=expected, **inputs), separators=(",", ":")))


def unless(undefined, compute):
    return np.nan if undefined else compute()


def binary(name, truth, scores):
    calls = (scores >= 0.5).astype(int)
    one_class = len(set(truth)) < 2
    fpr, tpr, thresholds = sk.roc_curve(truth, scores, drop_intermediate=False)
    share, mean = calibration_curve(truth, scores, n_bins=10)
    nan = dict(zero_division=np.nan)
    emit("binary", name, "scikit-learn", dict(truth=truth, scores=scores),
         sensitivity=sk.recall_score(truth, calls, **nan),
         specificity=sk.recall_score(truth, calls, pos_label=0, **nan),
         ppv=sk.precision_score(truth, calls, **nan),
         npv=sk.precision_score(truth, calls, pos_label=0, **nan),
         accuracy=sk.accuracy_score(truth, calls),
         balancedAccuracy=unless(one_class, lambda: sk.balanced_accuracy_score(truth, calls)),
         f1=sk.f1_score(truth, calls, **nan),
         mcc=unless(one_class or len(set(calls)) < 2, lambda: sk.matthews_corrcoef(truth, calls)),
         kappa=sk.cohen_kappa_score(truth, calls, labels=[0, 1]),
         auc=sk.roc_auc_score(truth, scores),
         averagePrecision=unless(not truth.any(), lambda: sk.average_precision_score(truth, scores)),
         youden=unless(one_class, lambda: thresholds[1 + np.argmax(np.round(tpr - fpr, 12)[1:])]),
         tprAt0=unless(one_class, lambda: tpr[fpr <= 0].max()),
         tprAt10=unless(one_class, lambda: tpr[fpr <= 0.1].max()),
         points=len(thresholds),
         brier=sk.brier_score_loss(truth, scores, pos_label=1),
         **{f"share{i}": v for i, v in enumerate(share)}, **{f"mean{i}": v for i, v in enumerate(mean)})


def noisy(truth, digits):
    return np.clip(0.35 + 0.3 * truth + rng.normal(0, 0.25, len(truth)), 0, 1).round(digits)


truth = (rng.random(60) < 0.3).astype(int)
binary("few ties", truth, noisy(truth, 4))
binary("many ties", truth, noisy(truth, 1))
binary("every score tied", truth, np.full(60, 0.5))
binary("worse than chance", truth, noisy(1 - truth, 2))
binary("negatives only", np.zeros(8, int), noisy(np.zeros(8), 2))
binary("negatives only, none called", np.zeros(4, int), np.array([0.1, 0.2, 0.2, 0.3]))
binary("positives only", np.ones(8, int), noisy(np.ones(8), 2))

for name, digits in ("few ties", 4), ("many ties", 1):
    first, second = noisy(truth, digits), noisy(truth, digits)
    z, p = Delong_test(truth, second, first)[:2]  # It subtracts its first argument from its second.
    emit("delong", name, "MLstatkit", dict(truth=truth, first=first, second=second), z=z, p=p)

for name, sizes, digits, method in [("small", (7, 12), 6, "exact"), ("tied", (7, 12), 1, "asymptotic"),
                                    ("large", (55, 20), 6, "asymptotic")]:
    first, second = rng.normal(0.6, 0.3, sizes[0]).round(digits), rng.normal(0.4, 0.3, sizes[1]).round(digits)
    u, p = mannwhitneyu(first, second, method=method)
    emit("mannWhitney", name, "scipy", dict(first=first, second=second), u=u, p=p)

for name, used in ("four classes", 4), ("a class with no case", 3), ("one class only", 1):
    truth = rng.integers(0, used, 50)
    calls = np.where(rng.random(50) < (0.6 if used > 1 else 1), truth, rng.integers(0, 4, 50))
    emit("multiClass", name, "scikit-learn", dict(truth=truth, calls=calls),
         accuracy=sk.accuracy_score(truth, calls), balancedAccuracy=sk.balanced_accuracy_score(truth, calls),
         count01=sk.confusion_matrix(truth, calls, labels=range(4))[0, 1],
         **{f"{weights or 'plain'}Kappa": sk.cohen_kappa_score(truth, calls, labels=range(4), weights=weights)
            for weights in (None, "linear", "quadratic")})

truth = rng.integers(0, 2, (30, 4))
calls = truth ^ (rng.random((30, 4)) < 0.25)
emit("multiLabel", "four labels", "scikit-learn", dict(truth=truth.T, calls=calls.T),
     exactMatch=sk.accuracy_score(truth, calls),
     atMostOneWrong=np.mean([sk.hamming_loss(t, c) <= 1 / 4 for t, c in zip(truth, calls)]),
     macroF1=sk.f1_score(truth, calls, average="macro"))

for name, categories, missing in ("complete", 3, 0), ("missing grades", 4, 0.45), ("binary, missing grades", 2, 0.4):
    grades = np.where(rng.random((25, 5)) < 0.7, rng.integers(0, categories, (25, 1)),
                      rng.integers(0, categories, (25, 5))).astype(float)
    grades[rng.random(grades.shape) < missing] = np.nan
    counts = np.stack([(grades == c).sum(1) for c in range(categories)], 1)
    # irrCAC would count a case with one rating towards the agreement by chance.
    cac = CAC(pd.DataFrame(grades[counts.sum(1) > 1]), categories=list(range(categories)), digits=15)
    emit("ratings", name, "krippendorff irrCAC" + ("" if missing else " statsmodels"), dict(counts=counts),
         fleiss=cac.fleiss()["est"]["coefficient_value"] if missing else fleiss_kappa(counts),
         ac1=cac.gwet()["est"]["coefficient_value"],
         **{scale: krippendorff.alpha(value_counts=counts, level_of_measurement=scale)
            for scale in ("nominal", "ordinal", "interval")})
