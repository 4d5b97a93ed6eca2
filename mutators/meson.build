edit_sources = files('mutate.c', 'shrink.c', 'tree.c', 'variety.c')
afl_adapter = files('afl_adapter.c')
libfuzzer_adapter = files('libfuzzer_adapter.c')
