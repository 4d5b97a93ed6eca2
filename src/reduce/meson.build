reduce_sources = files(
  'cuts.c',
  'fit.c',
  'prune.c',
  'reducer.c',
  'structure.c',
  'terms.c',
)
