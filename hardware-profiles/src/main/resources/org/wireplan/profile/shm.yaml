format: 1
name: shm
description: Shared memory between two cores of one node
extends: epyc-milan

link:
  fabric: shared-memory
  latency: 320 ns
  bandwidth:
    - {up_to: 1 MiB, value: 20.9 GB/s}
    - {value: 12.2 GB/s}
  mtu: 64 KiB

nic:
  post: 60 ns
  poll: 10 ns
  queue_depth: 64
  inject_limit: 100 B
  max_message: 1 GiB
  write: true
  read: true
  driven_by: cpu
  iov:
    origin: 16
    target: 1
    per_entry: 10 ns
  atomics:
    time: 20 ns
    types:
      int32: [sum, band, bor, bxor, swap, cswap]
      uint32: [sum, band, bor, bxor, swap, cswap]
      int64: [sum, band, bor, bxor, swap, cswap]
      uint64: [sum, band, bor, bxor, swap, cswap]
  zcopy:
    lookup: 50 ns
    completion: 10 ns

am:
  header: 8 B
  handler: 60 ns
  medium_limit: 8248 B
  long_limit: 1 GiB
  unexpected_limit: 64 KiB

node: null

sources:
  link.fabric: The network that the figures are of, https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.inject_limit: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.write: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.read: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.iov.origin: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.iov.target: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.atomics.types: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  am.medium_limit: UCX on posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md

estimates:
  link.mtu: Memory has no packets, so this is only a step
  nic.poll: No source was found
  nic.queue_depth: No source was found
  nic.max_message: No source was found
  nic.driven_by: The origin's CPU copies through mapped memory
  nic.iov.per_entry: No source was found
  nic.atomics.time: No source was found
  am.header: As UCX's tag header
  am.long_limit: The origin's CPU copies through mapped memory
  nic.zcopy.lookup: Nothing is pinned, but the library keeps track of the buffer. No source was found
  nic.zcopy.completion: As nic.poll
  link.latency: What is left of an MPI latency of 0.46 us on an EPYC 7763 after the CPU times,
    https://doi.org/10.1145/3624062.3624203
  link.bandwidth: 20.9 GB/s at 64 KiB on Frontier, and beyond the cache as IMB on older machines,
    https://github.com/pmodels/mpich/issues/7723
  nic.post: From 14.3 million messages a second under Open MPI. Cray MPICH has reached 4.1,
    https://github.com/ofiwg/libfabric/pull/8221
  am.handler: From 14.3 million messages a second under Open MPI. Cray MPICH has reached 4.1,
    https://github.com/ofiwg/libfabric/pull/8221
  am.unexpected_limit: Where Intel MPI's curve changes,
    https://github.com/Macarfer/Intel-mpi-benchmarks/blob/551ce9bf64932e3aea7855cb64b8aa499440e56d/results/IMB_pinPongResults.txt
