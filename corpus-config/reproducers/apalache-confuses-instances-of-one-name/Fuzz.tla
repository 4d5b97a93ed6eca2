---- MODULE Fuzz ----
CONSTANTS (* @type: { a: Int, b: Int }; *) C2
VARIABLES (* @type: Int; *) step
Next == UNCHANGED step
Inv == LET Inst == INSTANCE Part2 WITH step_2 <- 0, C2_ <- C2 IN Inst!Moved_2
(* @type: { a: Int, b: Int }; *) C2Value == [a |-> 1, b |-> 1]
Inst == INSTANCE Part1 WITH step_ <- 0, v1_ <- {}
Refines == Inst!Moved_
Init == step = 0
====
