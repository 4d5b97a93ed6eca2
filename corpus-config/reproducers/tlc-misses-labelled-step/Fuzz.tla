---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step
Inv == step >= 1
Spec == (step = 2) /\ (L1 :: ([][UNCHANGED step]_<<0>>))
====
