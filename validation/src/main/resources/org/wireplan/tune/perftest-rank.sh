# Pairs two ranks of a launcher for a ucx_perftest that was built without MPI: rank 0 serves, and
# rank 1 connects to it. The arguments are passed on as they are, never evaluated.
# A build with MPI pairs its ranks itself, and gets - for a prefix. Each rank says where it runs.
# usage: sh perftest-rank.sh SHARED_FILE_PREFIX UCX_PERFTEST ARGUMENT...
set -u
prefix=$1
shift

fail() {
    echo "wireplan: $1"
    exit 1
}

rank=${PMI_RANK:-${OMPI_COMM_WORLD_RANK:-${PMIX_RANK:-${PALS_RANKID:-${SLURM_PROCID:-}}}}}
ranks=${PMI_SIZE:-${OMPI_COMM_WORLD_SIZE:-${SLURM_STEP_NUM_TASKS:-2}}}
[ "$ranks" -le 2 ] || fail "the launcher started $ranks ranks, and two are needed, as by srun -N2 -n2 --ntasks-per-node=1"
echo "placed ${rank:-0} $(uname -n)"
[ "$prefix" != - ] || exec "$@"
[ -n "$rank" ] || fail "the launcher gave no rank in PMI_RANK, OMPI_COMM_WORLD_RANK, PMIX_RANK, PALS_RANKID or SLURM_PROCID"
[ "$ranks" -ge 2 ] || fail "the launcher started one rank, and two are needed"

uname -n > "$prefix.$rank"
other=$prefix.$((1 - rank))
tries=0
until [ -s "$other" ]; do
    [ $((tries += 1)) -le 1200 ] || fail "the other rank did not start, or does not share this folder"
    sleep 0.05
    # Listing the folder makes NFS forget that the file was missing.
    ls "${prefix%/*}" > /dev/null
done

server=$(cat "$prefix.0")
if [ "$server" = "$(cat "$prefix.1")" ]; then
    server=127.0.0.1
    export UCX_NET_DEVICES="${UCX_NET_DEVICES:-lo}"
fi
[ "$rank" = 1 ] || exec "$@"

# The client does not wait for the server to listen.
tries=0
while [ $((tries += 1)) -le 100 ]; do
    sleep 0.05
    "$@" "$server" 2>&1 | tee "$prefix.log" | grep --line-buffered -v 'Connection refused'
    grep -q 'Connection refused' "$prefix.log" || exit 0
done
fail "the server on $server refused the connection"
