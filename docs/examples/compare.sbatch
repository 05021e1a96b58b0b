#!/bin/sh
# One shard of a comparison for each task of a job array:
#
#     sbatch --array=1-8 compare.sbatch boards.txt --timeout 60s
#
# The arguments go to `slide compare`. Submitted again, it does only what is missing.
#
#SBATCH --job-name=slide
#SBATCH --cpus-per-task=1
#SBATCH --output=slide-%a.out

shard=${SLURM_ARRAY_TASK_ID:?submit it with --array=1-N}
exec slide compare "$@" --shard "$shard/$SLURM_ARRAY_TASK_MAX" --log "slide-$shard.log"
