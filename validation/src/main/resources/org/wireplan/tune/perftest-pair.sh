# Runs both ends of ucx_perftest on this machine, each on its own CPU if one is named.
# usage: sh perftest-pair.sh SERVER_LOG PORT SERVER_CPU CLIENT_CPU UCX_PERFTEST ARGUMENT...
log=$1 port=$2 server_cpu=$3 client_cpu=$4
shift 4

"$@" ${server_cpu:+-c "$server_cpu"} > "$log" 2>&1 &
server=$!
# The client does not wait for the server to listen.
listening=$(printf ':%04X 0*:0000 0A' "$port")
tries=0
while [ $((tries += 1)) -le 1000 ] && kill -0 $server 2> /dev/null &&
    ! grep -qs "$listening" /proc/net/tcp /proc/net/tcp6; do
    sleep 0.005
done

if "$@" ${client_cpu:+-c "$client_cpu"} 127.0.0.2; then
    wait $server
else
    kill $server 2> /dev/null
    cat "$log"
    exit 1
fi
