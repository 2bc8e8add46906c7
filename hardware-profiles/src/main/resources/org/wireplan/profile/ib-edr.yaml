format: 1
name: ib-edr
description: InfiniBand EDR, 100 Gb/s, ConnectX-4 or ConnectX-5
extends: epyc-milan

link:
  fabric: infiniband
  latency: 750 ns
  bandwidth: 12.26 GB/s
  mtu: 4 KiB
  packet_header: 30 B
  hops: 3

nic:
  post: 60 ns
  poll: 40 ns
  gap: 9 ns
  fetch: 570 ns
  queue_depth: 256
  inject_limit: 220 B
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
  zcopy:
    lookup: 180 ns
    completion: 40 ns

am:
  header: 8 B
  handler: 155 ns
  medium_limit: 8246 B
  long_limit: 1 GiB
  unexpected_limit: 256 KiB

sources:
  link.fabric: The network that the figures are of, https://github.com/openucx/ucx/issues/6264
  link.mtu: UCX on a 100 Gb/s mlx5 port, https://github.com/openucx/ucx/issues/6264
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
  nic.gap: 111 million messages a second by 16 pairs on AlaSKA,
    https://github.com/stackhpc/hpc-tests/tree/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output

fitted:
  link.bandwidth: OSU and IMB on AlaSKA, above 128 KiB (12 GB/s to 12.3 GB/s),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_bw/rfm_Osu_bw_job.out
  nic.fetch: OSU and IMB on AlaSKA (514 ns to 626 ns),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out
  nic.send_inject_limit: OSU and IMB on AlaSKA (136 B to 263 B),
    https://github.com/stackhpc/hpc-tests/blob/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out

estimates:
  link.packet_header: Route and transport headers, and two checksums
  link.hops: Two PCIe buses and the wire
  nic.poll: No source was found
  nic.queue_depth: No source was found
  nic.iov.per_entry: No source was found
  nic.atomics.time: From 2.4 million fetch-adds a second on ConnectX-3,
    https://github.com/stmatengss/useful_shell_instructions/blob/794183eb70743c922cd3432e820be970d1c18333/tmp.sh
  nic.registration: UCX's constant for InfiniBand, https://github.com/openucx/ucx/issues/9908
  am.header: As UCX's tag header
  am.long_limit: An RDMA write with a message behind it
  nic.zcopy.lookup: UCX's constant for a cached registration on InfiniBand,
    https://github.com/openucx/ucx/issues/6406
  nic.zcopy.completion: As nic.poll
  am.unexpected_limit: The most that UCX sends eagerly on HDR, https://github.com/openucx/ucx/issues/9908
  link.latency: What is left of a send latency of 0.86 to 1.02 us at three sites after the CPU times,
    https://github.com/stackhpc/hpc-tests/tree/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output
  nic.inject_limit: As HDR under the same driver. Through plain verbs it is 124 B,
    https://github.com/openucx/ucx/issues/6406
  nic.post: With am.handler, the same on every ConnectX. No source was found for the split
  am.handler: For 6 million messages a second, which one process reaches on EDR, HDR and RoCE alike,
    https://github.com/stackhpc/hpc-tests/tree/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output
