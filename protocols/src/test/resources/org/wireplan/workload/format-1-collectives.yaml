format: 1
name: collectives
ranks: 6
ranks_per_node: 2
phases:
  - operations:
      - {op: reduce, size: 64, root: 5, datatype: double}
      - {op: alltoall, size: 100, count: 3}
