config_sources = files(
  'corpus.c',
  'ini_file.c',
  'keys.c',
  'load.c',
  'print.c',
  'target_setup.c',
)
