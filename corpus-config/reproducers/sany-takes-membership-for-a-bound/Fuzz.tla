---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) step
(* @type: Int; *) C1 == 0
Init == step = 1
Next == UNCHANGED step
Inv == [x \in {TRUE, C1 \in {}} |-> (LET (* @type: Seq(Int); *) d1 == <<>> IN d1)][FALSE] # <<>>
====
