format: 1
name: grace
description: NVIDIA Grace, with MPICH as at Alps

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth:
      - {up_to: 64 KiB, value: 44 GB/s}
      - {up_to: 256 KiB, value: 64 GB/s}
      - {up_to: 1 MiB, value: 36 GB/s}
      - {value: 24 GB/s}
  per_message: 570 ns
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 5 us

node:
  latency: 100 ns
  bandwidth:
    - {up_to: 64 KiB, value: 44 GB/s}
    - {up_to: 256 KiB, value: 64 GB/s}
    - {up_to: 1 MiB, value: 36 GB/s}
    - {value: 24 GB/s}
  overhead: 250 ns
  lookup: 50 ns

sources:
  node.bandwidth: MPICH within a node of Alps,
    https://github.com/eth-cscs/cscs-docs/tree/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software

estimates:
  host.copy.bandwidth: From MPI's bandwidth within a node of Alps,
    https://github.com/eth-cscs/cscs-docs/tree/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software
  host.per_message: What brings Slingshot-11 down to the 0.95 to 1.05 million messages a second of Alps,
    https://github.com/eth-cscs/cscs-docs/tree/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software
  node.latency: No source was found
  node.overhead: With host.per_message, for the 1.2 million messages a second within a node of Alps,
    https://github.com/eth-cscs/cscs-docs/tree/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software
  host.copy: Near Wireplan's own measurement of a Xeon
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  node.lookup: Nothing is pinned, but the library keeps track of the buffer. No source was found
