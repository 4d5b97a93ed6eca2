---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Int -> Int; *) v1
Init == (step = 0) /\ (v1 \in {[x \in {1, 2} |-> 1], [x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> 0]})
Next == TRUE /\ (step' = 2) /\ (UNCHANGED v1)
Inv == (step >= 1) => (v1 # [x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> 0])
====
