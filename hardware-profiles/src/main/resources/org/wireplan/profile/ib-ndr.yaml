format: 1
name: ib-ndr
description: InfiniBand NDR, 400 Gb/s, ConnectX-7

link:
  fabric: infiniband
  latency: 1.15 us
  bandwidth: 45747.33 MiB/s
  mtu: 4 KiB
  packet_header: 30 B
  hops: 3

nic:
  post: 170 ns
  poll: 40 ns
  gap: 5 ns
  fetch: 400 ns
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

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth:
      - {up_to: 1 MiB, value: 30 GB/s}
      - {value: 12.5 GB/s}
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
  link.fabric: The network that the figures are of, https://github.com/openucx/ucx/issues/9306
  link.bandwidth: UCX on a 400 Gb/s mlx5 port, https://github.com/openucx/ucx/issues/9306
  link.mtu: UCX on a 400 Gb/s mlx5 port, https://github.com/openucx/ucx/issues/9306
  nic.max_message: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.write: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.write_immediate: IBV_WR_RDMA_WRITE_WITH_IMM on reliable connections,
    https://github.com/linux-rdma/rdma-core/blob/00b335ca30c62282efda76304630a06397642d0f/libibverbs/man/ibv_post_send.3
  nic.read: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.iov.origin: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.iov.target: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.atomics.max_count: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.atomics.types: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  nic.ordering: Verbs orders all but a write after a read,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/verbs/src/verbs_info.c
  am.medium_limit: UCX on rc_mlx5, https://github.com/openucx/ucx/issues/9306
  node: UCX's constants for posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md

estimates:
  link.latency: "As HDR: no measurement of NDR was found"
  link.packet_header: Route and transport headers, and two checksums
  link.hops: Two PCIe buses and the wire
  nic.post: "As HDR: no measurement of NDR was found"
  nic.poll: No source was found
  nic.gap: No source was found
  nic.fetch: "As HDR: no measurement of NDR was found"
  nic.queue_depth: No source was found
  nic.inject_limit: "As HDR: no measurement of NDR was found"
  nic.send_inject_limit: "As HDR: no measurement of NDR was found"
  nic.iov.per_entry: No source was found
  nic.atomics.time: From 2.4 million fetch-adds a second on ConnectX-3,
    https://github.com/stmatengss/useful_shell_instructions/blob/794183eb70743c922cd3432e820be970d1c18333/tmp.sh
  nic.registration: UCX's constant for InfiniBand, https://github.com/openucx/ucx/issues/9908
  host.copy: Near Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  am.header: As UCX's tag header
  am.handler: "As HDR: no measurement of NDR was found"
  am.long_limit: An RDMA write with a message behind it
  node.overhead: From 14.8 million messages a second, https://github.com/openucx/ucx/issues/10317
