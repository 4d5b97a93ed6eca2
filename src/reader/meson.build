reader_sources = files(
  'reader.c',
)
