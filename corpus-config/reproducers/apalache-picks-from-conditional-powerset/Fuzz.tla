---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Set(Set(Str)); *) v1
A1 == v1' \in (CASE ((step % 2) = 0) -> {} [] OTHER -> (SUBSET v1))
Init == (step = 0) /\ (v1 = {{"1", "2", "3"}, {"2", "3", "4"}, {"3", "4", "5"}})
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
