rewrite_sources = files(
  'actions.c',
  'configuration.c',
  'definitions.c',
  'equal_terms.c',
  'modules.c',
  'rewrite.c',
  'shapes.c',
  'sites.c',
  'syntax.c',
)
