---- MODULE Fuzz ----
VARIABLES (* @type: Bool; *) done0
Init == done0 = TRUE
Next == UNCHANGED done0
Inv == (SUBSET (LET (* @type: Set(Int); *) d1 == {} IN d1)) = {}
====
