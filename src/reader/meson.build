reader_sources = files(
  'cfg.c',
  'export.c',
  'modules.c',
  'names.c',
  'reader.c',
  'sources.c',
  'terms.c',
  'unicode.c',
)
