---- MODULE Fuzz ----
EXTENDS Sequences, Apalache
VARIABLES (* @type: Int; *) step
Init == step = 1
Next == UNCHANGED step
Inv == 0 \in (DOMAIN ApaFoldSeqLeft(Append, (LET (* @type: Seq(Int); *) d1 == <<>> IN d1), (LET (* @type: Seq(Int); *) d2 == <<>> IN d2)))
====
