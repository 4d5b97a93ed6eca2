---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) v1
Init == v1 = 0
Next == UNCHANGED v1
Prop == (v1 # 0) /\ (\A x \in (LET (* @type: Set(PROC); *) d1 == {} IN d1) : TRUE)
====
