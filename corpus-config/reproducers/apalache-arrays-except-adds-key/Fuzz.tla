---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) dummy
Init == dummy = 0
Next == UNCHANGED dummy
Inv == [[x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> 0] EXCEPT ![3] = 1] = [x \in (LET (* @type: Set(Int); *) d2 == {} IN d2) |-> 0]
====
