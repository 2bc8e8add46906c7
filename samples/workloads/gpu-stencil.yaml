format: 1
name: gpu-stencil
description: Eight GPUs swap halos while they update their interiors, then update their edges and sum a residual.
phases:
  - name: halo
    halo: {grid: 1024x1024x1024, decomposition: 2x2x2, ghost: 1, memory: gpu}
    compute: 200us
    overlap: true
  - name: residual
    compute: 100us
    operations:
      - {op: allreduce, size: 8}
