format: 1
name: h100
description: NVIDIA H100 on PCIe 5, near its NIC, with NVLink

gpu:
  copy:
    launch: 1.3 us
    gap: 2.5 us
    latency: 2.5 us
    bandwidth: 55 GB/s
    device_bandwidth: 1250 GB/s
    per_block: 1.6 ns
  kernel:
    launch: 1.8 us
    latency: 11.2 us
    bandwidth: 1250 GB/s
    per_block: 0.1 ns
    per_small_block: 0.3 ns
  buffers:
    size: 512 KiB
    count: 8
  direct:
    latency: 900 ns
    bandwidth: 47.5 GB/s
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
    bandwidth: 371 GB/s

sources:
  gpu.copy.launch: Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.copy.per_block: Wireplan's own measurement of an H200 on PCIe 5 and its Xeon host
  gpu.copy.device_bandwidth: Half the measured 2500 GB/s of reads and writes,
    https://github.com/NVIDIA/nccl/issues/1264
  gpu.direct.bandwidth: A health check's least, 380 Gb/s,
    https://github.com/Azure/azurehpc-health-checks/tree/0e0a1ac26a64b32ac4dd7632a529638505d3314a/conf
  gpu.peer.latency: UCX's constant for cuda_ipc, https://github.com/openucx/ucx/issues/9908
  gpu.peer.bandwidth: Measured over NVLink, https://github.com/NVIDIA/nccl/issues/1264

fitted:
  gpu.copy.gap: An H200 on PCIe 5, in samples/measurements/h200-dma.csv (2.37 us to 2.7 us)
  gpu.copy.latency: An H200 on PCIe 5, in samples/measurements/h200-dma.csv (1.94 us to 2.95 us)
  gpu.copy.bandwidth: An H200 on PCIe 5, in samples/measurements/h200-dma.csv (53.3 GB/s to 59.4 GB/s)

estimates:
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
