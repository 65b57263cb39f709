#!/usr/bin/env bash
# One shard of a count: sbatch --array=0-63 shard.sbatch QUEENS FOLDER 64 BOARD [COUNT-OPTION...]
#SBATCH --job-name=queens-count
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# The number of shards is an argument, since a second array may hold only some of them.
queens=$1 folder=$2 shards=$3
shift 3
threads=(--threads "$SLURM_CPUS_ON_NODE")
[[ " $* " != *" --threads"[\ =]* ]] || threads=()

# Without exec, Slurm's SIGTERM would go to this shell, and the count would not save in time.
exec "$queens" count "$@" ${threads[@]+"${threads[@]}"} \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$folder/shard-$SLURM_ARRAY_TASK_ID.ckpt"
