---- MODULE Fuzz ----
VARIABLE  v1
Init == v1 = {}
Next == UNCHANGED v1
Prop == <>(\A x \in {2} : \E y \in {} : <>TRUE)
====
