format: 1
name: tcp-10g
description: TCP over 10 Gb/s Ethernet with jumbo frames
extends: epyc-milan

link:
  fabric: ethernet
  latency: 7.8 us
  bandwidth: 1131.64 MiB/s
  mtu: 8948 B

nic:
  post: 3.3 us
  poll: 500 ns
  queue_depth: 256
  inject_limit: 128 B
  max_message: 1 GiB
  write: false
  read: false
  driven_by: cpu
  iov:
    origin: 6
    target: 1
    per_entry: 20 ns
  zcopy:
    lookup: 180 ns
    completion: 50 ns

am:
  header: 24 B
  handler: 3.3 us
  medium_limit: 64 KiB
  long_limit: 1 GiB
  unexpected_limit: 64 KiB

sources:
  link.fabric: The network that the figures are of, https://github.com/openucx/ucx/issues/6264
  link.bandwidth: UCX's figure, with the headers taken off,
    https://github.com/openucx/ucx/issues/6264
  nic.inject_limit: The tcp provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/tcp/src/xnet.h
  nic.iov.origin: UCX on tcp,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.iov.target: UCX on tcp,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  am.medium_limit: Open MPI's eager limit,
    https://github.com/open-mpi/ompi/blob/0187ee9ee4b242812f65cd90d77f844e39812ae4/opal/mca/btl/tcp/btl_tcp_component.c
  am.unexpected_limit: Open MPI's eager limit,
    https://github.com/open-mpi/ompi/blob/0187ee9ee4b242812f65cd90d77f844e39812ae4/opal/mca/btl/tcp/btl_tcp_component.c

estimates:
  link.latency: What is left of a send latency of 14.4 us, measured at 100 Gb/s after the CPU times,
    https://github.com/jurajliskalc/ai-networking-academy/blob/4eecb3f55667792e5d3dea79867ae56a3fa9aee7/content/labs/handson/hw-14-mpi-ucx-rdma.md
  link.mtu: An Ethernet MTU of 9000, less the IP and TCP headers
  nic.post: From 0.3 million messages a second,
    https://github.com/converged-computing/metrics-operator-experiments/blob/e4c4d31ee67704a752ccd56dafa49eada3f4cdeb/google/network-osu-benchmark/c3-standard-176/README.md
  nic.poll: No source was found
  nic.queue_depth: No source was found
  nic.max_message: No source was found
  nic.write: The kernel copies the bytes, and only the receiving process can place them
  nic.read: The kernel copies the bytes, and only the receiving process can place them
  nic.driven_by: The kernel copies the bytes, and only the receiving process can place them
  nic.iov.per_entry: No source was found
  am.header: No source was found
  am.handler: From 0.3 million messages a second,
    https://github.com/converged-computing/metrics-operator-experiments/blob/e4c4d31ee67704a752ccd56dafa49eada3f4cdeb/google/network-osu-benchmark/c3-standard-176/README.md
  am.long_limit: The kernel copies the bytes, and only the receiving process can place them
  nic.zcopy.lookup: As long as a copy of 3.5 KiB, from where zero copy won in samples/measurements/ucx-tcp-tuning.csv
  nic.zcopy.completion: No source was found
