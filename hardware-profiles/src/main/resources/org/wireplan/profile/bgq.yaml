format: 1
name: bgq
description: IBM Blue Gene/Q, one torus link to an adjacent node, under libfabric

link:
  latency: 880 ns
  bandwidth: 2 GB/s
  mtu: 512 B
  packet_header: 64 B

nic:
  post: 400 ns
  poll: 200 ns
  gap: 50 ns
  fetch: 450 ns
  queue_depth: 16384
  inject_limit: 512 B
  max_message: 2147483647 B
  write: true
  read: true
  iov:
    origin: 1
    target: 1
  ordering:
    raw: 256 B
    war: 0 B
    waw: 256 B
  contexts:
    count: 170
    lock: 400 ns
  zcopy:
    lookup: 200 ns
    completion: 200 ns

host:
  copy:
    per_block: 60 ns
    per_block_by_hand: 20 ns
    per_far_block: 30 ns
    bandwidth: 3.5 GB/s
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 1 us

am:
  header: 0 B
  handler: 800 ns
  medium_limit: 512 B
  long_limit: 1 GiB
  unexpected_limit: 2 KiB

node:
  latency: 400 ns
  bandwidth: 3 GB/s

sources:
  link.bandwidth: https://www.oreilly.com/library/view/ibm-system-blue/0738438227/7872ch02.xhtml
  link.mtu: https://computing.llnl.gov/tutorials/bgq/messageProtocols.html
  nic.queue_depth: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  nic.inject_limit: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  nic.max_message: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  nic.write: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  nic.read: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  nic.ordering: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  nic.contexts.count: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  am.header: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  am.medium_limit: The bgq provider, https://github.com/ofiwg/libfabric/tree/4775a9f5c/prov/bgq
  am.unexpected_limit: PAMI's eager limit, https://computing.llnl.gov/tutorials/bgq/messageProtocols.html

estimates:
  link.latency: What is left of a get of 2.89 us, there and back after the CPU times,
    https://www.pnnl.gov/publications/building-scalable-pgas-communication-subsystem-blue-geneq
  link.packet_header: What brings the link down to the measured 1775 MB/s,
    https://www.pnnl.gov/publications/building-scalable-pgas-communication-subsystem-blue-geneq
  nic.post: No source was found
  nic.poll: No source was found
  nic.gap: No source was found
  nic.fetch: No source was found
  nic.iov: No source was found
  nic.contexts.lock: No source was found
  host.copy: For a 1.6 GHz in-order core
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  am.handler: No source was found
  am.long_limit: A direct put with a packet behind it
  node: No source was found
  nic.zcopy.lookup: No source was found
  nic.zcopy.completion: As nic.poll
