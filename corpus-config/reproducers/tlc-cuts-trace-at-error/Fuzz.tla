---- MODULE Fuzz ----
EXTENDS TLC
VARIABLE  v
Init == v = 0
Next == \E <<x, y>> \in {<<0, 0>>, 2 :> 1 @@ 1 :> 1} : v' = 1
Inv == v = 0
====
