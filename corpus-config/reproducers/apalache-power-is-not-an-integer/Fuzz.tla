---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Int; *) v1
A1 == v1' = ((v1 ^ 2) % 3)
Init == (step = 0) /\ (v1 = 1)
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
