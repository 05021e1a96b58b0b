#!/bin/sh
# One shard of a comparison for each task of a job array:
#
#     sbatch --array=1-8 compare.sbatch boards.txt --timeout 60s
#
# The arguments go to `slide compare`. Submitted again, whole or as `--array=3,5`, it does only what
# is missing.
#
#SBATCH --job-name=slide
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --output=slide-%a.out

shard=${SLURM_ARRAY_TASK_ID:?submit it with --array=1-N}

# A part of the array takes the number of shards from the last run that was logged on these boards.
last=$SLURM_ARRAY_TASK_MAX
logged=$(for argument; do grep -hF "\"file\":\"$argument\"" $(ls -tr slide-*.log) /dev/null; done 2> /dev/null |
  sed -n '$s|.*"shard":"[0-9]*/\([0-9]*\)".*|\1|p')
if [ -n "$SHARDS" ]; then
  shards=$SHARDS
elif [ "${logged:-0}" -ge "$last" ]; then
  shards=$logged
elif [ "${SLURM_ARRAY_TASK_COUNT:-$last}" = "$last" ]; then
  shards=$last
fi
exec slide compare "$@" --shard "$shard/${shards:?no log says how many shards there are; set SHARDS}" --log "slide-$shard.log"
