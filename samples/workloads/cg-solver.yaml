format: 1
name: cg-solver
description: Twenty iterations of conjugate gradients on 32 ranks, between a broadcast and a gather.
ranks: 32
ranks_per_node: 4
phases:
  - name: input
    operations:
      - {name: coefficients, op: bcast, size: 256KiB}
  - name: product
    repeat: 20
    operations:
      - {name: boundary rows, op: send, size: 8KiB, from: all, to: +1}
  - name: dot products
    repeat: 40
    operations:
      - {name: dot product, op: allreduce, size: 8, datatype: double}
  - name: result
    operations:
      - {name: solution, op: gather, size: 64KiB, root: 0}
