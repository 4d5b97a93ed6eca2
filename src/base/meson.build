base_sources = files(
  'arena.c',
  'base.c',
  'files.c',
  'random.c',
  'text.c',
)
