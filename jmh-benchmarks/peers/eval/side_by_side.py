"""Times oct-eval and scikit-learn on the same inputs, on one thread each, and checks that they agree.

From the project's root:

    mvn -q -Dquick -pl jmh-benchmarks -am package -DskipTests
    python jmh-benchmarks/peers/eval/side_by_side.py [SAMPLES]

scikit-learn needs minutes for 2,000 resamples. With SAMPLES it draws that many, and its time is scaled to 2,000.
"""
import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score, roc_auc_score

LABELS = "SRF IRF IRC HF DRUSEN RPD ERM GA ORA FPED HEALTHY".split()
IMAGES, GRADERS, SAMPLES = 1000, 8, 2000
drawn = int(sys.argv[1]) if len(sys.argv) > 1 else SAMPLES
rng = np.random.default_rng(7)

truth = (rng.random(1_000_000) < 0.3).astype(int)
scores = 1 / (1 + np.exp(-rng.normal(2 * truth - 1, 1.5)))
grades = ((rng.random((IMAGES, 11)) < 0.2) ^ (rng.random((GRADERS, IMAGES, 11)) < 0.08)).astype(int)
patient = np.arange(IMAGES) // 49


def pairs():
    """Each grader's grades of each label, with the full majority and with the leave-out majority."""
    votes = grades.sum(0)
    return [(majority[:, l].astype(int), own[:, l]) for own in grades for l in range(11)
            for majority in (2 * votes >= GRADERS, 2 * (votes - own) >= GRADERS - 1)]


def weights(samples):
    patients = patient.max() + 1
    return rng.multinomial(patients, np.full(patients, 1 / patients), samples)[:, patient]


def bootstrap_with_sklearn():
    compared = pairs()
    kappas = [[cohen_kappa_score(a, b, sample_weight=w) for a, b in compared] for w in weights(drawn)]
    return np.percentile(kappas, [2.5, 97.5], axis=0)


def bootstrap_with_numpy():
    """The same by hand, as three matrix products: the fastest that we could write in Python."""
    a, b = np.array(pairs(), dtype=np.float32).transpose(1, 2, 0)
    w = weights(SAMPLES).astype(np.float32)
    w /= w.sum(1, keepdims=True)
    first, second, both = w @ a, w @ b, w @ (a * b)
    return np.percentile(2 * (both - first * second) / (first + second - 2 * first * second), [2.5, 97.5], axis=0)


def seconds(task, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        task()
        times.append(time.perf_counter() - start)
    return np.median(times)


with tempfile.TemporaryDirectory() as folder:
    Path(folder, "scores.txt").write_text("".join(f"{t} {s!r}\n" for t, s in zip(truth.tolist(), scores.tolist())))
    Path(folder, "grades.csv").write_text(f"image,patient,grader,{','.join(LABELS)}\n" + "".join(
        f"{i},{patient[i]},{g},{','.join(map(str, grades[g, i]))}\n" for i in range(IMAGES) for g in range(GRADERS)))
    classpath = os.pathsep.join(["jmh-benchmarks/target/classes", "jmh-benchmarks/target/lib/*"])
    output = subprocess.check_output(
        ["java", "-XX:+UseSerialGC", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
         "-cp", classpath, "org.octgrader.benchmarks.EvalTimings", folder], text=True)
java = {name: [float(value) for value in values] for name, *values in map(str.split, output.splitlines())}

assert abs(java["auc"][0] - roc_auc_score(truth, scores)) < 1e-9
assert abs(java["bootstrap"][0] - np.mean([cohen_kappa_score(a, b) for a, b in pairs()[1::2]])) < 1e-9
for task, peer, theirs in [
    ("auc", "scikit-learn", seconds(lambda: roc_auc_score(truth, scores), 7)),
    ("bootstrap", f"scikit-learn, from {drawn} samples", seconds(bootstrap_with_sklearn, 1) * SAMPLES / drawn),
    ("bootstrap", "NumPy by hand", seconds(bootstrap_with_numpy, 7)),
]:
    _, first, median = java[task]
    print(f"{task}: oct-eval {median:.4f} s (first call {first:.4f} s); {peer} {theirs:.4f} s; {theirs / median:.1f}x")
