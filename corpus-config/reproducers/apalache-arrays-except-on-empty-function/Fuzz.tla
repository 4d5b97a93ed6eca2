---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: PROC -> (Int -> Str) -> Int; *) v1
A1 == UNCHANGED v1
Init ==
  (step = 0)
  /\ (v1 = [[x \in (LET (* @type: Set(PROC); *) d1 == {} IN d1) |-> [y \in {[y \in {1} |-> "1"]} |-> 1]] EXCEPT !["p1_OF_PROC"][[x \in {1, 2, 3} |-> "1"]] = 1])
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
