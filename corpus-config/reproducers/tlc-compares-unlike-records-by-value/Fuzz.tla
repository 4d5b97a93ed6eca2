---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) dummy
Init == dummy = 0
Next == UNCHANGED dummy
Inv == [a |-> [a |-> 3], b |-> 1] # [a |-> "z", c |-> 1]
====
