format: 1
name: omni-path
description: Omni-Path 100 under PSM2
extends: epyc-milan

link:
  fabric: omni-path
  latency: 550 ns
  bandwidth: 12.47 GB/s
  mtu: 8 KiB
  packet_header: 56 B
  hops: 3

nic:
  post: 300 ns
  poll: 60 ns
  gap: 10 ns
  fetch: 500 ns
  queue_depth: 256
  inject_limit: 64 B
  max_message: 4294967295 B
  write: true
  read: false
  iov:
    origin: 1
    target: 1
    per_entry: 0 ns
  ordering:
    raw: 4 KiB
    war: 4 KiB
    waw: 4 KiB
  registration:
    fixed: 16 us
    bandwidth: 16.67 GB/s
  contexts:
    count: 160
    lock: 300 ns
  zcopy:
    lookup: 180 ns
    completion: 60 ns

am:
  header: 0 B
  handler: 150 ns
  medium_limit: 64000 B
  long_limit: 1 GiB
  unexpected_limit: 64000 B

sources:
  link.fabric: The network that the figures are of, https://gist.github.com/hppritcha/8da4436a216c9d96bf10ad9d403da03f
  link.bandwidth: 12381 MB/s measured, plus the packet headers,
    https://gist.github.com/hppritcha/8da4436a216c9d96bf10ad9d403da03f
  link.mtu: The opx provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/opx/include/rdma/opx/fi_opx_hfi1_packet.h
  nic.inject_limit: The psm2 provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/psm2/src
  nic.max_message: The psm2 provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/psm2/src
  nic.iov.origin: The psm2 provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/psm2/src
  nic.iov.target: The psm2 provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/psm2/src
  nic.ordering: The psm2 provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/psm2/src
  am.medium_limit: PSM2's eager limit on Xeon,
    https://github.com/cornelisnetworks/opa-psm2/blob/5ecb57691c24b1b30427df78db42d24ac9297ed2/psm_config.h
  am.unexpected_limit: PSM2's eager limit on Xeon,
    https://github.com/cornelisnetworks/opa-psm2/blob/5ecb57691c24b1b30427df78db42d24ac9297ed2/psm_config.h

estimates:
  link.latency: For a send latency near 1 us. No measurement was found
  link.packet_header: No source was found
  link.hops: Two PCIe buses and the wire
  nic.post: From 3.2 million messages a second by one process,
    https://gist.github.com/hppritcha/8da4436a216c9d96bf10ad9d403da03f
  nic.poll: No source was found
  nic.gap: No source was found
  nic.fetch: No source was found
  nic.queue_depth: No source was found
  nic.write: The adapter places data in pinned memory, but the target's CPU serves reads and atomics
  nic.read: The adapter places data in pinned memory, but the target's CPU serves reads and atomics
  nic.iov.per_entry: No source was found
  nic.registration: UCX's constant for InfiniBand, https://github.com/openucx/ucx/issues/9908
  nic.contexts: No source was found
  am.header: No source was found
  am.handler: No source was found
  am.long_limit: A write with a message behind it
  nic.zcopy.lookup: UCX's constant for a cached registration on InfiniBand,
    https://github.com/openucx/ucx/issues/6406
  nic.zcopy.completion: As nic.poll
