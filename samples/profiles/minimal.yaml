# A start for your own profile. It can put, get and send. `wireplan profiles check` lists what it leaves out.
link: {latency: 1 us, bandwidth: 100 Gb/s}
nic: {post: 100 ns}
host:
  copy: {bandwidth: 10 GB/s}
  buffers: {size: 64 KiB, count: 8}
am: {handler: 100 ns, medium_limit: 8 KiB, unexpected_limit: 64 KiB}
