---- MODULE Fuzz ----
EXTENDS Integers, Apalache
VARIABLES (* @type: Int; *) step,
          (* @type: Seq(Int); *) v1
A1 == UNCHANGED v1
Init == (step = 0) /\ (v1 \in ({} \cup {<<1>>}))
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 0) => (LET (* @type: (Bool, Int) => Bool; *) F1(x, y) == x \notin {x} IN ApaFoldSeqLeft(F1, TRUE, v1))
====
