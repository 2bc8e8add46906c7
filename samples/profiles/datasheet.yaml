# An imaginary NIC, with only what its datasheet says.
link: {latency: 600 ns, bandwidth: 400 Gb/s, mtu: 4096}
nic: {post: 100 ns, gap: 3 ns, inject_limit: 220, iov: {origin: 30}}
host: {copy: {bandwidth: 20 GB/s}}
am: {handler: 100 ns, medium_limit: 8 KiB}
