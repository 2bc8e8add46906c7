format: 1
name: slingshot-11
description: HPE Slingshot-11 (Cassini), 200 Gb/s, with Hopper GPUs

link:
  fabric: slingshot
  latency: 860 ns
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

host:
  copy:
    per_block: 10 ns
    per_block_by_hand: 4 ns
    per_far_block: 4 ns
    bandwidth:
      - {up_to: 1 MiB, value: 20 GB/s}
      - {value: 12 GB/s}
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 5 us

am:
  header: 16 B
  handler: 1.03 us
  medium_limit: 16 KiB
  long_limit: 1 GiB

node:
  latency: 80 ns
  bandwidth: 11145 MiB/s
  overhead: 55 ns

gpu:
  copy:
    launch: 1.3 us
    gap: 2.5 us
    latency: 2.5 us
    bandwidth: 55 GB/s
    device_bandwidth: 1500 GB/s
    per_block: 1.6 ns
  buffers:
    size: 512 KiB
    count: 8
  direct:
    latency: 150 ns
    bandwidth: 200 Gb/s
    registration:
      fixed: 1346 us
      bandwidth: 30 GB/s
  mapping:
    write_latency: 88 ns
    write_bandwidth: 9639 MB/s
    read_latency: 910 ns
    read_bandwidth: 530 MB/s
  peer:
    latency: 1 us
    bandwidth: 130 GB/s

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
  node: UCX's constants for posix and cma,
    https://github.com/converged-computing/flux-tutorials/blob/80866c6ec0be541fd1a72c07509dea000bdc0ec3/tutorial/azure/README.md
  gpu.direct.bandwidth: GPU buffers ran as fast as host ones,
    https://github.com/eth-cscs/cscs-docs/blob/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software/communication/openmpi.md
  gpu.peer.latency: UCX's constant for cuda_ipc, https://github.com/openucx/ucx/issues/9908

fitted:
  am.handler: OSU on Alps and Olivia, and fi_pingpong (1.01 us to 1.06 us),
    https://github.com/eth-cscs/cscs-docs/blob/80abed138e7cc52ebf6703b82ed02520ab9bf92f/docs/software/communication/openmpi.md

estimates:
  link.latency: What is left of a put of 2.09 us, there and back after the CPU times,
    https://github.com/HewlettPackard/shs-docs/tree/ef07c6cef0f065741e0ca35ac796a22eb8574578/docs/portal/developer-portal/troubleshoot/cxi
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
  host.copy: Typical of a server of its time
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  am.header: No source was found
  am.long_limit: A put with an event behind it
  gpu.copy.launch: As Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.copy.gap: As Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.copy.latency: As Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.copy.bandwidth: As Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.copy.device_bandwidth: About half the bandwidth of HBM3, since a copy reads and writes
  gpu.copy.per_block: As Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.buffers: As UCX's fragments for staging through the host
  gpu.direct.latency: No source was found
  gpu.direct.registration.fixed: gdrcopy takes this long to pin 64 KiB,
    https://github.com/NVIDIA/gdrcopy/blob/fcec3ce0bb40a97a6cc45dd4afeec4bccb509712/README.md
  gpu.direct.registration.bandwidth: No source was found
  gpu.mapping: Measured with gdrcopy on a V100,
    https://github.com/NVIDIA/gdrcopy/blob/fcec3ce0bb40a97a6cc45dd4afeec4bccb509712/README.md
  gpu.peer.bandwidth: No source was found
  node.overhead: From 14.8 million messages a second, https://github.com/openucx/ucx/issues/10317
