#!/usr/bin/env bash
# Adds up the shards: sbatch --dependency=afterany:JOB merge.sbatch QUEENS FOLDER
#SBATCH --job-name=queens-merge
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
queens=$1 folder=$2

# total.txt exists only while the latest merge stands behind it.
rm -f -- "$folder/total.txt"
total=$("$queens" merge -- "$folder"/shard-*.ckpt)
echo "$total" | tee -- "$folder/total.txt"
