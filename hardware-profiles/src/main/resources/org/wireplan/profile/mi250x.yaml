format: 1
name: mi250x
description: One die of an AMD MI250X, with the NIC attached to it

gpu:
  copy:
    launch: 2 us
    gap: 2.5 us
    latency: 8 us
    bandwidth: 24.9 GB/s
    device_bandwidth: 660 GB/s
    per_block: 1.6 ns
  kernel:
    launch: 1.8 us
    latency: 11.2 us
    bandwidth: 660 GB/s
    per_block: 0.1 ns
    per_small_block: 0.3 ns
  buffers:
    size: 512 KiB
    count: 8
  direct:
    latency: 300 ns
    bandwidth: 25 GB/s
    registration:
      fixed: 1346 us
      bandwidth: 30 GB/s
  mapping:
    write_latency: 88 ns
    write_bandwidth: 9639 MB/s
    read_latency: 910 ns
    read_bandwidth: 530 MB/s
  peer:
    latency: 6.5 us
    bandwidth: 50 GB/s

sources:
  gpu.copy.bandwidth: Measured on Frontier and its siblings, https://doi.org/10.1145/3624062.3624203
  gpu.copy.device_bandwidth: Half the measured 1291 to 1337 GB/s of reads and writes,
    https://doi.org/10.1145/3624062.3624203
  gpu.kernel.launch: 1.51 to 2.16 us on Frontier and its siblings, https://doi.org/10.1145/3624062.3624203

estimates:
  gpu.copy: A small copy takes 12.2 to 12.9 us in all, https://doi.org/10.1145/3624062.3624203
  gpu.copy.per_block: As an H200
  gpu.direct.latency: No source was found
  gpu.direct.bandwidth: The rate of its 200 Gb/s NIC
  gpu.peer.latency: A small copy to a peer takes 9.9 to 12.7 us in all, https://doi.org/10.1145/3624062.3624203
  gpu.peer.bandwidth: No source was found
  gpu.kernel: As TEMPI on a V100, whose kernels take 13 us and more,
    https://github.com/cwpearson/website2/blob/57bfa8df81857398fa296dd42ee812079fa93e91/static/pdf/20210624_pearson_hpdc.pdf
  gpu.kernel.bandwidth: As a copy within the GPU
  gpu.buffers: As UCX's fragments for staging through the host
  gpu.direct.registration.fixed: gdrcopy takes this long to pin 64 KiB of a V100,
    https://github.com/NVIDIA/gdrcopy/blob/fcec3ce0bb40a97a6cc45dd4afeec4bccb509712/README.md
  gpu.direct.registration.bandwidth: No source was found
  gpu.mapping: As gdrcopy on a V100,
    https://github.com/NVIDIA/gdrcopy/blob/fcec3ce0bb40a97a6cc45dd4afeec4bccb509712/README.md
