support = static_library('support', 'support.c', 'recording.c', dependencies: [core_dep, cmocka],
  c_args: '-DTESTS_FOLDER="@0@"'.format(meson.current_source_dir()))

foreach source : [
  'codec/test_format.c',
  'codec/test_golden.c',
  'codec/test_sizes.c',
  'codec/test_versions.c',
  'config/test_config.c',
  'config/test_programs.c',
  'examine/test_budget.c',
  'judge/test_excuses.c',
  'judge/test_known.c',
  'judge/test_manners.c',
  'mutators/test_favour.c',
  'mutators/test_mutate.c',
  'mutators/test_pace.c',
  'reduce/test_reduce.c',
  'reference/test_eval.c',
  'reference/test_ltl.c',
  'reference/test_search.c',
  'reference/test_standard.c',
  'rewrite/test_rewrite.c',
  'runners/test_outputs.c',
  'walk/test_walk.c',
]
  name = import('fs').stem(source)
  test(name, executable(name, source, link_with: support, dependencies: [core_dep, cmocka],
    c_args: '-DTESTS_FOLDER="@0@"'.format(meson.current_source_dir())), timeout: 600)
endforeach
