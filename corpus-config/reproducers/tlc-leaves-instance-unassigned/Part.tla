---- MODULE Part ----
VARIABLES a, b
both == <<a, b>>
====
