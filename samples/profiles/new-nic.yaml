# The NIC of datasheet.yaml on a known host, with typical values for what `wireplan profiles check` asked for.
extends: [datasheet.yaml, sapphire-rapids]
nic:
  fetch: 480 ns
  poll: 40 ns
  zcopy: {lookup: 180 ns, completion: 40 ns}
  registration: {fixed: 16 us, bandwidth: 16.67 GB/s}
am: {unexpected_limit: 64 KiB}

estimates:
  nic: As ib-hdr
  am.unexpected_limit: What the runtime will buffer for one message
