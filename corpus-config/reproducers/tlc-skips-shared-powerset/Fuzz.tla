---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Int; *) v1
A1 == \E x, y \in (SUBSET (LET (* @type: Set(Int); *) d1 == {} IN d1)) : UNCHANGED v1
Init == (step = 0) /\ (v1 = 1)
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
