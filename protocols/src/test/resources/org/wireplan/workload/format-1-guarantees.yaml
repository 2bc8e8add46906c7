# Uses the keys of format 1 that format-1.yaml lacks. Later versions must read it unchanged, so never edit it.
format: 1
ranks: 3
phases:
  - target_busy: 50 us
    progress: none
    halo: {grid: 24, decomposition: 3, op: put}
    operations:
      - {op: accumulate, size: 16, batch: 7, window: sums, ordering: [raw, waw]}
      - {op: put-signal, size: 64, target_busy: 0, progress: thread}
      - {op: send, size: 8}
      - {op: barrier}
