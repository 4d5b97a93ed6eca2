---- MODULE Fuzz ----
VARIABLE  v
Spec == (v = 0 /\ [][UNCHANGED v]_v) /\ [](LET d == FALSE IN d)
Claim == ~(v = 0)
====
