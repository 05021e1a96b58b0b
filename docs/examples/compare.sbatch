#!/bin/sh
# One shard of a comparison for each task of a job array:
#
#     sbatch --array=1-8 compare.sbatch boards.txt --timeout 60s
#
# The arguments go to `slide compare`. Submitted again, whole or as `--array=3,5`, it does only what
# is missing.
#
#SBATCH --job-name=slide
#SBATCH --cpus-per-task=1
#SBATCH --output=slide-%a.out

shard=${SLURM_ARRAY_TASK_ID:?submit it with --array=1-N}

# The number of shards is that of the first submission, which the logs know.
logged=$(head -qn 1 slide-*.log 2> /dev/null | sed -n 's|.*"shard":"[0-9]*/\([0-9]*\)".*|\1|p' | head -n 1)
shards=${SHARDS:-$logged}
if [ -z "$shards" ] && [ "${SLURM_ARRAY_TASK_COUNT:-$SLURM_ARRAY_TASK_MAX}" = "$SLURM_ARRAY_TASK_MAX" ]; then
  shards=$SLURM_ARRAY_TASK_MAX
fi
exec slide compare "$@" --shard "$shard/${shards:?no log says how many shards there are; set SHARDS}" --log "slide-$shard.log"
