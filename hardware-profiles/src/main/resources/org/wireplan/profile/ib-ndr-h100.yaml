format: 1
name: ib-ndr-h100
description: InfiniBand NDR with H100 GPUs on PCIe 5, GPUDirect RDMA and NVLink
extends: [ib-ndr, h100]
