judge_sources = files(
  'answer.c',
  'failures.c',
  'oracles.c',
  'known.c',
  'metrics.c',
  'model_signature.c',
  'probes.c',
  'queries.c',
  'signature.c',
  'states.c',
  'trace.c',
  'verdicts.c',
)
