#!/usr/bin/env bash
# From a site's Topcon files to confident stages. Run it in a folder that holds:
#   scans/      the volumes to learn from, of patients whom the bundle was not trained on
#   labels.csv  their grades. After `oct annotate scans`, set LABELS=scans/oct-annotate/training.csv instead
#   new/        the volumes to stage
# Any arguments, such as --bundle PATH, choose the models to start from. OCT names the command, by default oct.
set -euo pipefail
oct=${OCT:-oct}
labels=${LABELS:-labels.csv}

echo "1. Grade. No stage is confident yet, because the bundle was never checked on Topcon."
"$oct" grade scans --each --volume-csv before.csv "$@"

echo "2. Evaluate those stages against the labels."
"$oct" evaluate before.csv "$labels" --volumes --json study.json

echo "3. Calibrate: refit the thresholds for Topcon, and check the stager on it."
"$oct" train calibrate "$labels" --vendor topcon --out topcon-bundle "$@"

echo "4. Grade new patients. Their stages can be confident only if the check was passed."
"$oct" grade new --each --bundle topcon-bundle --json after.jsonl --volume-csv after.csv
