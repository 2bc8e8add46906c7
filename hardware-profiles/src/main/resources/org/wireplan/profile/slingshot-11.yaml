format: 1
name: slingshot-11
description: HPE Slingshot-11 (Cassini), 200 Gb/s, with Hopper GPUs
extends: [epyc-milan, h100]

link:
  fabric: slingshot
  latency: 1.63 us
  bandwidth: 200 Gb/s
  mtu: 2 KiB
  packet_header: 87 B
  hops: 3

nic:
  post: 250 ns
  poll: 100 ns
  gap: 10 ns
  fetch: 600 ns
  queue_depth: 1024
  inject_limit: 192 B
  max_message: 4294967295 B
  write: true
  read: true
  iov:
    origin: 1
    target: 1
    per_entry: 0 ns
  atomics:
    time: 30 ns
    types:
      int8: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      uint8: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      int16: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      uint16: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      int32: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      uint32: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      int64: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      uint64: [sum, min, max, band, bor, bxor, land, lor, lxor, swap, cswap]
      float: [sum, min, max, swap, cswap]
      double: [sum, min, max, swap, cswap]
  ordering:
    raw: 0 B
    war: 0 B
    waw: unlimited
  registration:
    fixed: 16 us
    bandwidth: 16.67 GB/s
  contexts:
    count: 256
    lock: 250 ns
  zcopy:
    lookup: 180 ns
    completion: 100 ns

am:
  header: 16 B
  handler: 440 ns
  medium_limit: 16 KiB
  long_limit: 1 GiB
  unexpected_limit: 18433 B

sources:
  link.fabric: The network that the figures are of, https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
  link.bandwidth: The line rate, and the payload of a packet from cxi_read_bw,
    https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
  link.mtu: The line rate, and the payload of a packet from cxi_read_bw,
    https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
  nic.inject_limit: https://github.com/Sandia-OpenSHMEM/SOS/issues/1230
  nic.max_message: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  nic.write: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  nic.read: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  nic.iov.origin: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  nic.iov.target: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  nic.atomics.types: The operations and types that cxi_atomic_lat lists,
    https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
  nic.ordering: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  am.medium_limit: The cxi provider,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi
  am.unexpected_limit: The cxi provider's threshold plus its least get,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/cxi

estimates:
  link.packet_header: What brings the line rate down to the measured 23982 MB/s,
    https://github.com/eth-cscs/cscs-docs/blob/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software/communication/openmpi.md
  link.hops: Two PCIe buses and the wire
  nic.post: No source was found
  nic.poll: No source was found
  nic.gap: No source was found
  nic.fetch: A get takes 2.70 us against 2.09 us for a put,
    https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
  nic.queue_depth: No source was found
  nic.iov.per_entry: No source was found
  nic.atomics.time: From 67.6 million atomics a second in both directions together,
    https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
  nic.registration: UCX's constant for InfiniBand, https://github.com/openucx/ucx/issues/9908
  nic.contexts: No source was found
  am.header: No source was found
  am.long_limit: A put with an event behind it
  nic.zcopy.lookup: UCX's constant for a cached registration on InfiniBand,
    https://github.com/openucx/ucx/issues/6406
  nic.zcopy.completion: As nic.poll
  link.latency: What is left of a site's reference send latency of 2.3 us and more after the CPU times,
    https://github.com/eth-cscs/cscs-reframe-tests/tree/2f813557625e1294b277a698338f82f398bea7b8/checks/microbenchmarks
  am.handler: From a site's reference rate of 2.3 million messages a second,
    https://github.com/eth-cscs/cscs-reframe-tests/tree/2f813557625e1294b277a698338f82f398bea7b8/checks/microbenchmarks
