format: 1
name: myrinet-gm
description: Myrinet 2000 (LANai XP) under GM 2 and GASNet, about 2005

link:
  latency: 3.45 us
  bandwidth: 250 MB/s
  mtu: 4 KiB
  packet_header: 64 B

nic:
  post: 400 ns
  poll: 300 ns
  gap: 2 us
  fetch: 1.4 us
  queue_depth: 29
  inject_limit: 0 B
  max_message: 1 GiB
  write: true
  read: true
  iov:
    origin: 1
    target: 1
  registration:
    fixed: 10 us
    bandwidth: 2 GB/s
  zcopy:
    lookup: 500 ns
    completion: 300 ns

host:
  copy:
    per_block: 40 ns
    per_block_by_hand: 15 ns
    per_far_block: 40 ns
    bandwidth: 1 GB/s
  buffers:
    size: 64 KiB
    count: 8
  progress_thread:
    wakeup: 20 us

am:
  header: 24 B
  handler: 600 ns
  medium_limit: 65456 B
  long_limit: 192512 B
  unexpected_limit: 32 KiB

node:
  latency: 400 ns
  bandwidth: 800 MB/s

sources:
  link.bandwidth: The link, http://www.myri.com/news/03501/index.html
  am.header: GASNet's gm-conduit, gasnet_core_help.h of 2005, https://github.com/BerkeleyLab/gasnet
  am.medium_limit: GASNet's gm-conduit, gasnet_core_help.h of 2005,
    https://github.com/BerkeleyLab/gasnet
  am.long_limit: GASNet's gm-conduit, gasnet_core_help.h of 2005,
    https://github.com/BerkeleyLab/gasnet
  am.unexpected_limit: Open MPI 1.1's eager limit,
    https://github.com/open-mpi/ompi-www/blob/61c01021bba59867770eca61985e00cebcb040ba/community/lists/users/2006/07/1625.php

estimates:
  link.latency: What is left of the vendor's 6.3 us after the CPU times,
    http://www.myri.com/news/03501/index.html
  link.mtu: A GM header says so, but its origin could not be confirmed
  link.packet_header: For about 1.96 Gb/s of payload, http://www.athloncluster.com/myri3.htm
  nic.post: No source was found
  nic.poll: No source was found
  nic.gap: No source was found
  nic.fetch: No source was found
  nic.queue_depth: No source was found
  nic.inject_limit: No source was found
  nic.max_message: No source was found
  nic.write: GM 2 has a put and a get
  nic.read: GM 2 has a put and a get
  nic.iov: No source was found
  nic.registration: No source was found
  host.copy: Typical of a server of its time
  host.buffers: A runtime's choice, not the hardware's
  host.progress_thread.wakeup: No source was found
  am.handler: No source was found
  node: No source was found
  nic.zcopy.lookup: No source was found
  nic.zcopy.completion: As nic.poll
