#!/usr/bin/env bash
# Takes an installed Dateline from pages to an export, through RoBERTa, in a temporary folder.
# Usage: try-installed.sh DATELINE PAGES MODEL, with absolute paths.
set -euo pipefail
dateline=$1 pages=$2 model=$3
folder=$(mktemp -d)
trap 'cd / && rm -rf "$folder"' EXIT
cd "$folder"

"$dateline" doctor
"$dateline" import trial.dateline "$pages"
"$dateline" annotate trial.dateline
"$dateline" train trial.dateline --method fine-tune --labels rules --name trial \
    --encoder "$model" --learning-rate 0.003
"$dateline" tag trial.dateline --model trial --layer found
"$dateline" export trial.dateline --format csv --layer found --out names.csv
"$dateline" check trial.dateline
# A heading, and at least one name.
[ "$(wc -l < names.csv)" -gt 1 ]
