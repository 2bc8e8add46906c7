format: 1
name: a100
description: NVIDIA A100 on PCIe 4, near its NIC, with NVSwitch

gpu:
  copy:
    launch: 1.9 us
    gap: 1.5 us
    latency: 1.5 us
    bandwidth: 24.7 GB/s
    device_bandwidth: 680 GB/s
    per_block: 1.6 ns
  kernel:
    launch: 1.8 us
    latency: 11.2 us
    bandwidth: 680 GB/s
    per_block: 0.1 ns
    per_small_block: 0.3 ns
  buffers:
    size: 512 KiB
    count: 8
  direct:
    latency: 900 ns
    bandwidth: 24 GB/s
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
    bandwidth: 274 GB/s

sources:
  gpu.copy.launch: Measured at ABCI,
    https://github.com/aistabci/abci2.0benchmark/tree/f0aa27f2fbbbc09b71d1765c83693f0beef8b43f/pt2pt
  gpu.copy.bandwidth: Measured on Perlmutter and Polaris, https://doi.org/10.1145/3624062.3624203
  gpu.copy.device_bandwidth: Half the measured 1363 GB/s of reads and writes,
    https://doi.org/10.1145/3624062.3624203
  gpu.kernel.launch: Measured on Perlmutter and Polaris, https://doi.org/10.1145/3624062.3624203
  gpu.direct.bandwidth: What a maintainer expects of each NIC, https://github.com/NVIDIA/nccl-tests/issues/119
  gpu.peer.latency: UCX's constant for cuda_ipc, https://github.com/openucx/ucx/issues/9908
  gpu.peer.bandwidth: Measured over NVSwitch at ABCI,
    https://github.com/aistabci/abci2.0benchmark/tree/f0aa27f2fbbbc09b71d1765c83693f0beef8b43f/pt2pt

estimates:
  gpu.copy: A small copy takes 4.2 to 5.3 us in all, https://doi.org/10.1145/3624062.3624203
  gpu.copy.per_block: As an H200
  gpu.direct.latency: Half of what GPU buffers add on A100, 3.29 us against 1.47 us,
    https://github.com/aistabci/abci2.0benchmark/tree/f0aa27f2fbbbc09b71d1765c83693f0beef8b43f/pt2pt
  gpu.kernel: As TEMPI on a V100, whose kernels take 13 us and more,
    https://github.com/cwpearson/website2/blob/57bfa8df81857398fa296dd42ee812079fa93e91/static/pdf/20210624_pearson_hpdc.pdf
  gpu.kernel.bandwidth: As a copy within the GPU
  gpu.buffers: As UCX's fragments for staging through the host
  gpu.direct.registration.fixed: gdrcopy takes this long to pin 64 KiB of a V100,
    https://github.com/NVIDIA/gdrcopy/blob/fcec3ce0bb40a97a6cc45dd4afeec4bccb509712/README.md
  gpu.direct.registration.bandwidth: No source was found
  gpu.mapping: As gdrcopy on a V100,
    https://github.com/NVIDIA/gdrcopy/blob/fcec3ce0bb40a97a6cc45dd4afeec4bccb509712/README.md
