---- MODULE Fuzz ----
EXTENDS Integers
VARIABLE  v
Init == v \in 1..299
Next == v' = (IF v = 1 THEN 0 ELSE v)
Inv == v > 0
====
