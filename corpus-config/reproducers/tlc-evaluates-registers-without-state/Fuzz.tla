---- MODULE Fuzz ----
EXTENDS TLC
VARIABLES v1, r3
Init == (v1 = "") /\ (r3 = "")
Next == (r3' = TLCEval((CASE TLCSet(1, v1) -> TLCGet(1)))) /\ FALSE
====
