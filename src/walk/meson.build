walk_sources = files('calls.c', 'claims.c', 'edge_values.c', 'shapes.c', 'template.c', 'walk.c')
