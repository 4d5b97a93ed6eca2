---- MODULE Fuzz ----
EXTENDS Integers
VARIABLE  v
Init == v = 0
Next == v' = -2147483647 - 1
Inv == v = 0
====
