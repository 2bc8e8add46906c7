# Runs a command in a fresh network namespace, where only loopback is up.
# usage: unshare -n sh isolated.sh COMMAND...
PATH=$PATH:/usr/sbin:/sbin:/usr/bin:/bin ip link set lo up || exit 1
# ucx_perftest's control connection goes to this address. With delayed acknowledgements it takes 0.1 s for each point.
PATH=$PATH:/usr/sbin:/sbin:/usr/bin:/bin ip route replace local 127.0.0.2 dev lo table local src 127.0.0.2 quickack 1
exec "$@"
