---- MODULE Fuzz ----
EXTENDS TLC
VARIABLE  v1
Init == v1 = {}
Next == UNCHANGED v1
Prop == \E <<x, y>> \in {(2 :> 7) @@ <<0>>} : <>TRUE
====
