---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: Set(<<Int>>); *) v1
A1 == UNCHANGED v1
Init == (step = 0) /\ (v1 \in {{<<1>>}, {<<2>>, <<3>>, <<4>>}})
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
