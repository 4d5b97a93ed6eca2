---- MODULE Fuzz ----
VARIABLE  v
Spec == (v = 0 /\ [][v' = 1]_v) /\ [](v # 1)
Prop == [](v # 1)
====
