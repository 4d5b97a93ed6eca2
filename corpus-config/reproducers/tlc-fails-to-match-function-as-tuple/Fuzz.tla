---- MODULE Fuzz ----
EXTENDS TLC
VARIABLE  v
Init == v = 0
Next == \E <<x, y>> \in {2 :> v @@ 1 :> v} : UNCHANGED v
====
