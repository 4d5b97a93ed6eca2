edit_sources = files('aim.c', 'favour.c', 'model_edits.c', 'mutate.c', 'pace.c',
  'sorts.c', 'tree.c', 'variety.c')
afl_adapter = files('afl_adapter.c')
libfuzzer_adapter = files('libfuzzer_adapter.c')
