---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step
Init == step = 0
Next == UNCHANGED step
Inv == (step >= 0) => FALSE
====
