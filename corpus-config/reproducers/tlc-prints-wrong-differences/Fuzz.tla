---- MODULE Fuzz ----
VARIABLE  v
Init == v = 0
Next == v' = 1
Inv == v = 0
====
