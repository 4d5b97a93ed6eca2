---- MODULE Fuzz ----
VARIABLES (* @type: Bool; *) v1
Next == LET (* @type: (Bool) => Bool; *) F1(x) == FALSE IN LET Inst == INSTANCE Part2 WITH v1_2 <- v1 IN Inst!Moved_2(F1)
Init == v1 = TRUE
====
