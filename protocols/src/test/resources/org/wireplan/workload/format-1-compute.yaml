# Uses the keys for compute of format 1. Later versions must read it unchanged, so never edit it.
format: 1
name: compute
phases:
  - {compute: 2us}
  - {compute: 3us, overlap: false, operations: [{op: put, size: 8}]}
  - {compute: 4us, overlap: true, operations: [{op: put, size: 8}]}
  - {compute: 5us, overlap: true, progress: thread, operations: [{op: put, size: 8}]}
