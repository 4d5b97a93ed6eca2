---- MODULE Fuzz ----
EXTENDS Variants
VARIABLES (* @type: Int; *) step
LOCAL Inst == INSTANCE Part1 WITH v1_ <- [x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> [a |-> FALSE, b |-> 0]], v2_ <- Variant("A", 1)
Next == FALSE /\ Inst!Moved_
Init == step = 4
====
