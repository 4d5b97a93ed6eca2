---- MODULE Fuzz ----
EXTENDS Integers, TLC
VARIABLE  v1
Init == v1 = 2
Next == UNCHANGED v1
Inv == TRUE => TLCEval((v1 * 0) > 0)
====
