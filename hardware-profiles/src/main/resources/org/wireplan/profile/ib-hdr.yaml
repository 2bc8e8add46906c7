format: 1
name: ib-hdr
description: InfiniBand HDR, 200 Gb/s, ConnectX-6
extends: epyc-milan

link:
  fabric: infiniband
  latency: 750 ns
  bandwidth: 24.87 GB/s
  mtu: 4 KiB
  packet_header: 30 B
  hops: 3

nic:
  post: 60 ns
  poll: 40 ns
  gap: 4.65 ns
  fetch: 480 ns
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
  link.fabric: The network that the figures are of, https://github.com/marconetto/azadventures/blob/28b645a57a603f177137a5cca74a1ead79bf5a92/chapter17/README.md
  link.mtu: perftest,
    https://github.com/marconetto/azadventures/blob/28b645a57a603f177137a5cca74a1ead79bf5a92/chapter17/README.md
  nic.inject_limit: UCX on rc_mlx5,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  nic.send_inject_limit: perftest,
    https://github.com/marconetto/azadventures/blob/28b645a57a603f177137a5cca74a1ead79bf5a92/chapter17/README.md
  nic.max_message: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.write: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.write_immediate: IBV_WR_RDMA_WRITE_WITH_IMM on reliable connections,
    https://github.com/linux-rdma/rdma-core/blob/00b335ca30c62282efda76304630a06397642d0f/libibverbs/man/ibv_post_send.3
  nic.read: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.iov.origin: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.iov.target: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.atomics.max_count: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.atomics.types: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  nic.ordering: Verbs orders all but a write after a read,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/verbs/src/verbs_info.c
  nic.registration: UCX's constant, https://github.com/openucx/ucx/issues/9908
  am.medium_limit: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9908
  am.unexpected_limit: The most that UCX sends eagerly on HDR, https://github.com/openucx/ucx/issues/9908
  nic.gap: The vendor's 215 million messages a second,
    https://docs.nvidia.com/networking/display/ConnectX6EN/Introduction

fitted:
  link.bandwidth: perftest on Azure HBv3 (24.1 GB/s to 25.6 GB/s),
    https://github.com/marconetto/azadventures/blob/28b645a57a603f177137a5cca74a1ead79bf5a92/chapter17/README.md
  nic.fetch: perftest on Azure HBv3 (432 ns to 525 ns),
    https://github.com/marconetto/azadventures/blob/28b645a57a603f177137a5cca74a1ead79bf5a92/chapter17/README.md

estimates:
  link.packet_header: Route and transport headers, and two checksums
  link.hops: Two PCIe buses and the wire
  nic.poll: No source was found
  nic.queue_depth: No source was found
  nic.iov.per_entry: No source was found
  nic.atomics.time: From 2.4 million fetch-adds a second on ConnectX-3,
    https://github.com/stmatengss/useful_shell_instructions/blob/794183eb70743c922cd3432e820be970d1c18333/tmp.sh
  am.header: As UCX's tag header
  am.long_limit: An RDMA write with a message behind it
  nic.zcopy.lookup: UCX's constant for a cached registration on InfiniBand,
    https://github.com/openucx/ucx/issues/6406
  nic.zcopy.completion: As nic.poll
  nic.post: As EDR, under the same driver
  am.handler: As EDR, under the same driver
  link.latency: As EDR. CSD3 measures 0.97 us for a send, and virtual machines up to 1.62 us,
    https://github.com/stackhpc/hpc-tests/tree/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output
