"""Writes the simulated grades and predictions that the commands are timed on: make_tables.py FOLDER"""

import random
import sys
from pathlib import Path

LABELS = "SRF IRF IRC HF DRUSEN RPD ERM GA ORA FPED HEALTHY".split()


def write(name, volumes, bscans, graders):
    with open(folder / f"{name}-grades.csv", "w") as grades, open(folder / f"{name}-predictions.csv", "w") as model:
        print("image,series,bscan,patient,grader", *LABELS, sep=",", file=grades)
        print("image,series,bscan,gradable", *LABELS, "present,kermany_class,warnings", sep=",", file=model)
        for volume in range(volumes):
            for bscan in range(bscans):
                key = f"scans/site{volume % 7}/v{volume}.e2e,0,{bscan}"
                truth = [random.random() < 0.2 for _ in LABELS]
                for grader in range(graders):
                    read = [int(present ^ (random.random() < 0.05)) for present in truth]
                    print(key, f"P{volume // 2}", f"g{grader}", *read, sep=",", file=grades)
                scores = [random.betavariate(4, 2) if present else random.betavariate(1, 5) for present in truth]
                calls = " ".join(label for label, score in zip(LABELS, scores) if score > 0.5)
                print(key, "true", *(f"{score:.8f}" for score in scores), calls, "NONE,", sep=",", file=model)


folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
random.seed(1)
write("small", 100, 10, 3)
write("large", 2000, 49, 1)
write("panel", 500, 49, 8)
