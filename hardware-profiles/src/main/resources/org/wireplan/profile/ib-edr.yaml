format: 1
name: ib-edr
description: InfiniBand EDR, 100 Gb/s, ConnectX-4 or ConnectX-5

link:
  fabric: infiniband
  latency: 845 ns
  bandwidth: 12.26 GB/s
  mtu: 4 KiB
  packet_header: 30 B
  hops: 3

nic:
  post: 60 ns
  poll: 40 ns
  gap: 10 ns
  fetch: 570 ns
  queue_depth: 256
  inject_limit: 124 B
  send_inject_limit: 236 B
  max_message: 1 GiB
  write: true
  write_immediate: true
  read: true
  iov:
    origin: 14
    target: 1
    per_entry: 10 ns
  atomics:
    time: 400 ns
    max_count: 1
    types:
      int32: [sum, band, bor, bxor, swap, cswap]
      uint32: [sum, band, bor, bxor, swap, cswap]
      int64: [sum, band, bor, bxor, swap, cswap]
      uint64: [sum, band, bor, bxor, swap, cswap]
  ordering:
    raw: unlimited
    war: 0 B
    waw: unlimited
  registration:
    fixed: 16 us
    bandwidth: 16.67 GB/s

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth: 7.1 GB/s
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 5 us

am:
  header: 8 B
  handler: 120 ns
  medium_limit: 8246 B
  long_limit: 1 GiB

node:
  latency: 80 ns
  bandwidth: 11145 MiB/s
  overhead: 55 ns

sources:
  link.fabric: The network that the figures are of, https://github.com/openucx/ucx/issues/6264
  link.mtu: UCX on a 100 Gb/s mlx5 port, https://github.com/openucx/ucx/issues/6264
  nic.inject_limit: UCX on rc_verbs, https://github.com/openucx/ucx/issues/6406
  nic.max_message: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.write: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.write_immediate: IBV_WR_RDMA_WRITE_WITH_IMM on reliable connections,
    https://github.com/linux-rdma/rdma-core/blob/00b335ca30c62282efda76304630a06397642d0f/libibverbs/man/ibv_post_send.3
  nic.read: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.iov.origin: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.iov.target: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.atomics.max_count: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.atomics.types: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  nic.ordering: Verbs orders all but a write after a read,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/verbs/src/verbs_info.c
  am.medium_limit: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/6406
  node: UCX's constants for posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md

fitted:
  link.latency: OSU and IMB on AlaSKA (794 ns to 898 ns),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out
  link.bandwidth: OSU and IMB on AlaSKA, above 128 KiB (12 GB/s to 12.3 GB/s),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_bw/rfm_Osu_bw_job.out
  nic.fetch: OSU and IMB on AlaSKA (514 ns to 626 ns),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out
  nic.send_inject_limit: OSU and IMB on AlaSKA (136 B to 263 B),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out
  host.copy.bandwidth: OSU and IMB on AlaSKA (6.65 GB/s to 7.54 GB/s),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out
  am.handler: OSU and IMB on AlaSKA (104 ns to 143 ns),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_bw/rfm_Osu_bw_job.out

estimates:
  link.packet_header: Route and transport headers, and two checksums
  link.hops: Two PCIe buses and the wire
  nic.post: Fits OSU and IMB on AlaSKA, which fix only its sum with link.latency,
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out
  nic.poll: No source was found
  nic.gap: No source was found
  nic.queue_depth: No source was found
  nic.iov.per_entry: No source was found
  nic.atomics.time: From 2.4 million fetch-adds a second on ConnectX-3,
    https://github.com/stmatengss/useful_shell_instructions/blob/794183eb70743c922cd3432e820be970d1c18333/tmp.sh
  nic.registration: UCX's constant for InfiniBand, https://github.com/openucx/ucx/issues/9908
  host.copy: Typical of a server of its time
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  am.header: As UCX's tag header
  am.long_limit: An RDMA write with a message behind it
  node.overhead: From 14.8 million messages a second, https://github.com/openucx/ucx/issues/10317
