examine_sources = files(
  'ask.c',
  'blame.c',
  'budget.c',
  'cross_check.c',
  'diagnose.c',
  'trial.c',
  'examiner.c',
  'finish.c',
  'known_defects.c',
  'prove.c',
  'reduction.c',
  'titles.c',
)
