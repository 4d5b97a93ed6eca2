---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) dummy
Init == dummy = 0
Next == UNCHANGED dummy
Inv == (dummy = 0) => (LET (* @type: Set(Int); *) d1 == {0, -7} IN ((UNION {d1, 0..0}) \cap d1) = {-7, 0})
====
