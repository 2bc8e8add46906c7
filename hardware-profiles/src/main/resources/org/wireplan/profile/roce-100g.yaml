format: 1
name: roce-100g
description: RoCE v2 at 100 Gb/s, ConnectX-5, with jumbo frames
extends: epyc-milan

link:
  fabric: roce
  latency: 1.14 us
  bandwidth: 12.24 GB/s
  mtu: 4 KiB
  packet_header: 82 B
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
      int64: [sum, cswap]
      uint64: [sum, cswap]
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
  link.fabric: The network that the figures are of, https://github.com/jurajliskalc/ai-networking-academy/blob/4eecb3f55667792e5d3dea79867ae56a3fa9aee7/content/labs/handson/hw-14-mpi-ucx-rdma.md
  link.bandwidth: 11998 MB/s measured, plus the packet headers,
    https://github.com/jurajliskalc/ai-networking-academy/blob/4eecb3f55667792e5d3dea79867ae56a3fa9aee7/content/labs/handson/hw-14-mpi-ucx-rdma.md
  link.mtu: With an Ethernet MTU of 9000,
    https://github.com/jurajliskalc/ai-networking-academy/blob/4eecb3f55667792e5d3dea79867ae56a3fa9aee7/content/labs/handson/hw-14-mpi-ucx-rdma.md
  nic.max_message: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.write: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.write_immediate: IBV_WR_RDMA_WRITE_WITH_IMM on reliable connections,
    https://github.com/linux-rdma/rdma-core/blob/00b335ca30c62282efda76304630a06397642d0f/libibverbs/man/ibv_post_send.3
  nic.read: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.iov.origin: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.iov.target: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.atomics.max_count: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.atomics.types: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638
  nic.ordering: Verbs orders all but a write after a read,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/verbs/src/verbs_info.c
  nic.registration: UCX's constant on a RoCE port,
    https://github.com/thomas3494/BSPonUCX/blob/1baa06a87b3d6e11dec76ee53e98ca958b76cdd2/ucx_info.txt
  am.medium_limit: UCX on rc_mlx5, https://github.com/rapidsai/ucx-py/issues/638

estimates:
  link.packet_header: Ethernet framing, IP, UDP, the transport header and its checksum
  link.hops: Two PCIe buses and the wire
  nic.poll: No source was found
  nic.fetch: As EDR, on the same adapter
  nic.queue_depth: No source was found
  nic.inject_limit: As EDR, on the same adapter
  nic.send_inject_limit: As EDR, on the same adapter
  nic.iov.per_entry: No source was found
  nic.atomics.time: From 2.4 million fetch-adds a second on ConnectX-3,
    https://github.com/stmatengss/useful_shell_instructions/blob/794183eb70743c922cd3432e820be970d1c18333/tmp.sh
  am.header: As UCX's tag header
  am.long_limit: An RDMA write with a message behind it
  nic.zcopy.lookup: UCX's constant for a cached registration on InfiniBand,
    https://github.com/openucx/ucx/issues/6406
  nic.zcopy.completion: As nic.poll
  am.unexpected_limit: The most that UCX sends eagerly on HDR, https://github.com/openucx/ucx/issues/9908
  link.latency: What is left of a send latency of 1.38 to 1.44 us through a switch after the CPU times,
    https://github.com/stackhpc/hpc-tests/tree/f735aa2fc4cbe42451e27664c7bdd52b5cee919f/output
  nic.gap: As EDR, on the same adapter
  nic.post: As EDR, under the same driver
  am.handler: As EDR, under the same driver
