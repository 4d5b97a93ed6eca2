---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step
A1 == TRUE
Init == step = 1
Next == (step < 2) /\ (step' = (step + 1)) /\ A1
CONSTANTS (* @type: Set(Seq(Str)); *) Given
Inv == \E x, y \in (LET (* @type: Set(PROC); *) d1 == {} IN d1) : (LET (* @type: Set(PROC); *) d2 == {} IN d2) = {"p1_OF_PROC", "p2_OF_PROC", "p3_OF_PROC"}
====
