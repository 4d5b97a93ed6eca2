---- MODULE Fuzz ----
EXTENDS Integers, TLC
VARIABLE  v1
Init == v1 \in {FALSE, TRUE}
Next == UNCHANGED v1
Inv == (CASE TLCSet(2, 0) -> TLCGet(2)) >= 1
====
