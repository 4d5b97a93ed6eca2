---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Int; *) v1
A1 == UNCHANGED v1
Init == (step = 0) /\ (v1 = 1)
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 0) => ([{x \in {1} : FALSE} -> {1}] # [{} -> {}])
====
