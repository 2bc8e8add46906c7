format: 1
name: sapphire-rapids
description: Intel Xeon Sapphire Rapids, two cores of one socket

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth:
      - {up_to: 512 KiB, value: 40 GB/s}
      - {up_to: 1 MiB, value: 30 GB/s}
      - {up_to: 32 MiB, value: 12.8 GB/s}
      - {value: 6.1 GB/s}
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 5 us

node:
  latency: 260 ns
  bandwidth:
    - {up_to: 1 MiB, value: 20.9 GB/s}
    - {value: 12.2 GB/s}
  overhead: 60 ns
  lookup: 50 ns

sources:
  host.copy.bandwidth: Wireplan's own measurement of a Xeon with 2 MiB of L2
  host.copy.per_block_by_hand: Wireplan's own measurement of a Xeon with 2 MiB of L2

estimates:
  node.latency: For an MPI latency of 0.4 us. Earlier Xeons have 0.17 to 0.48 us,
    https://doi.org/10.1145/3624062.3624203
  node.bandwidth: As EPYC Milan. No source was found
  node.overhead: As EPYC Milan. No source was found
  host.copy: Near Wireplan's own measurement of a Xeon
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  node.lookup: Nothing is pinned, but the library keeps track of the buffer. No source was found
