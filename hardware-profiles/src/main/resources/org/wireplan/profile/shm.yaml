format: 1
name: shm
description: Shared memory between two cores of one node

link:
  fabric: shared-memory
  latency: 400 ns
  bandwidth: 12.2 GB/s
  mtu: 64 KiB

nic:
  post: 55 ns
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

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth:
      - {up_to: 1 MiB, value: 15 GB/s}
      - {value: 6.4 GB/s}
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 5 us

am:
  header: 8 B
  handler: 55 ns
  medium_limit: 8248 B
  long_limit: 1 GiB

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

fitted:
  link.latency: IMB on two machines (295 ns to 533 ns),
    https://github.com/hpc-uk/archer-benchmarks/blob/f644ea4b0e61f1dabe5aa7b6b6fcc99b251ea178/synth/IMB/results/Isambard_CrayMPICH776/IMB_PingPong_2nodes_CrayMPICH776_201906091943.out,
    https://github.com/Macarfer/Intel-mpi-benchmarks/blob/551ce9bf64932e3aea7855cb64b8aa499440e56d/results/IMB_pinPongResults.txt
  link.bandwidth: IMB on two machines (11.6 GB/s to 12.8 GB/s),
    https://github.com/hpc-uk/archer-benchmarks/blob/f644ea4b0e61f1dabe5aa7b6b6fcc99b251ea178/synth/IMB/results/Isambard_CrayMPICH776/IMB_PingPong_2nodes_CrayMPICH776_201906091943.out,
    https://github.com/Macarfer/Intel-mpi-benchmarks/blob/551ce9bf64932e3aea7855cb64b8aa499440e56d/results/IMB_pinPongResults.txt
  host.copy.bandwidth: IMB on two machines, up to 1 MiB (13.2 GB/s to 17.6 GB/s). The rest is an estimate,
    https://github.com/hpc-uk/archer-benchmarks/blob/f644ea4b0e61f1dabe5aa7b6b6fcc99b251ea178/synth/IMB/results/Isambard_CrayMPICH776/IMB_PingPong_2nodes_CrayMPICH776_201906091943.out,
    https://github.com/Macarfer/Intel-mpi-benchmarks/blob/551ce9bf64932e3aea7855cb64b8aa499440e56d/results/IMB_pinPongResults.txt

estimates:
  link.mtu: Memory has no packets, so this is only a step
  nic.post: From 14.8 million messages a second, https://github.com/openucx/ucx/issues/10317
  nic.poll: No source was found
  nic.queue_depth: No source was found
  nic.max_message: No source was found
  nic.driven_by: The origin's CPU copies through mapped memory
  nic.iov.per_entry: No source was found
  nic.atomics.time: No source was found
  host.copy: Typical of a server of its time
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  am.header: As UCX's tag header
  am.handler: From 14.8 million messages a second, https://github.com/openucx/ucx/issues/10317
  am.long_limit: The origin's CPU copies through mapped memory
