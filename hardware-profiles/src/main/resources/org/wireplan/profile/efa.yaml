format: 1
name: efa
description: AWS Elastic Fabric Adapter, 100 Gb/s, of the generation that reads but does not write
extends: epyc-milan

link:
  fabric: efa
  latency: 14 us
  bandwidth: 12.05 GB/s
  mtu: 8760 B
  hops: 3

nic:
  post: 1.1 us
  poll: 200 ns
  gap: 100 ns
  fetch: 1 us
  queue_depth: 4096
  inject_limit: 4 KiB
  max_message: 1 GiB
  write: false
  read: true
  iov:
    origin: 4
    target: 1
    per_entry: 20 ns
  ordering:
    raw: 8776 B
    war: 8776 B
    waw: 8776 B
  registration:
    fixed: 16 us
    bandwidth: 16.67 GB/s
  contexts:
    count: 256
    lock: 600 ns
  zcopy:
    lookup: 180 ns
    completion: 200 ns

am:
  header: 32 B
  handler: 770 ns
  medium_limit: 64 KiB
  unexpected_limit: 64 KiB

sources:
  link.fabric: The network that the figures are of, https://le.qun.ch/en/blog/2024/12/25/libfabric-efa-3-fi_info
  link.mtu: fi_info, https://le.qun.ch/en/blog/2024/12/25/libfabric-efa-3-fi_info
  nic.inject_limit: fi_info, https://le.qun.ch/en/blog/2024/12/25/libfabric-efa-3-fi_info
  nic.iov.origin: fi_info, https://le.qun.ch/en/blog/2024/12/25/libfabric-efa-3-fi_info
  nic.iov.target: fi_info, https://le.qun.ch/en/blog/2024/12/25/libfabric-efa-3-fi_info
  nic.ordering: fi_info, https://le.qun.ch/en/blog/2024/12/25/libfabric-efa-3-fi_info
  am.medium_limit: The end of the provider's medium protocol,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/efa/src/efa.h
  am.unexpected_limit: The end of the provider's medium protocol,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/prov/efa/src/efa.h
  link.bandwidth: 12018 to 12078 MB/s in 28 runs on hpc6a,
    https://github.com/converged-computing/performance-study/tree/6f3df687c43df5c3a7b76a73e206481cbbd16457/experiments

fitted:
  am.handler: OSU on AWS EKS (618 ns to 949 ns),
    https://github.com/converged-computing/performance-study/blob/54781e45f8942d259798fa9b9ba53d7a81f09064/experiments/aws/eks/cpu/size32/results/osu/osu-2-iter-1-3363798253568.out

estimates:
  link.latency: What is left of a send latency of 15.4 to 16.1 us after the CPU times,
    https://github.com/converged-computing/performance-study/blob/54781e45f8942d259798fa9b9ba53d7a81f09064/experiments/aws/eks/cpu/size32/results/osu/osu-2-iter-1-3363798253568.out
  link.hops: Two PCIe buses and the wire
  nic.poll: No source was found
  nic.gap: No source was found
  nic.fetch: No source was found
  nic.queue_depth: No source was found
  nic.max_message: No source was found
  nic.write: It depends on the instance type, and the newest can write too,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/man/fi_efa.7.md
  nic.read: It depends on the instance type, and the newest can write too,
    https://github.com/ofiwg/libfabric/blob/af8ddbe92f033b7deb9c4e4f47197d1fd4bcf150/man/fi_efa.7.md
  nic.iov.per_entry: No source was found
  nic.registration: UCX's constant for InfiniBand, https://github.com/openucx/ucx/issues/9908
  nic.contexts: No source was found
  am.header: No source was found
  nic.zcopy.lookup: UCX's constant for a cached registration on InfiniBand,
    https://github.com/openucx/ucx/issues/6406
  nic.zcopy.completion: As nic.poll
  nic.post: From 0.86 to 0.96 million messages a second in 28 runs on hpc6a,
    https://github.com/converged-computing/performance-study/tree/6f3df687c43df5c3a7b76a73e206481cbbd16457/experiments
