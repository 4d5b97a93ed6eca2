---- MODULE Fuzz ----
VARIABLE  v
Init == v = 0
Next == v' = 1
Prop == \A x \in {1} : [][v' = 1]_v
====
