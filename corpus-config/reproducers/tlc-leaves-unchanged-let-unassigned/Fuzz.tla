---- MODULE Fuzz ----
VARIABLE  v1
Init == v1 = {}
Next == UNCHANGED (LET d1 == <<v1>> IN d1)
====
