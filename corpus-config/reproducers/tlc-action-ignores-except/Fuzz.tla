---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Int; *) v1
A1 == (LET (* @type: PROC -> Bool; *) d1 == [[x \in {"p1_OF_PROC"} |-> TRUE] EXCEPT !["p1_OF_PROC"] = FALSE] IN IF ("p1_OF_PROC" \in (DOMAIN d1)) THEN d1["p1_OF_PROC"] ELSE FALSE) /\ (UNCHANGED v1)
Init == (step = 0) /\ (v1 = 1)
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
