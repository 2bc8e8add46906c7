format: 1
name: epyc-milan
description: AMD EPYC Milan, two cores of one socket

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth:
      - {up_to: 1 MiB, value: 21 GB/s}
      - {value: 12 GB/s}
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 5 us

node:
  latency: 320 ns
  bandwidth:
    - {up_to: 1 MiB, value: 20.9 GB/s}
    - {value: 12.2 GB/s}
  overhead: 60 ns
  lookup: 50 ns

estimates:
  host.copy.bandwidth: In cache, from MPI's bandwidth within a node of Frontier. Beyond it, as a Xeon,
    https://github.com/pmodels/mpich/issues/7723
  node.latency: What is left of an MPI latency of 0.46 us on an EPYC 7763 after the CPU times,
    https://doi.org/10.1145/3624062.3624203
  node.bandwidth: 20.9 GB/s at 64 KiB on Frontier, and beyond the cache as IMB on older machines,
    https://github.com/pmodels/mpich/issues/7723
  node.overhead: From 14.3 million messages a second under Open MPI. Cray MPICH has reached 4.1,
    https://github.com/ofiwg/libfabric/pull/8221
  host.copy: Near Wireplan's own measurement of a Xeon
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  node.lookup: Nothing is pinned, but the library keeps track of the buffer. No source was found
