---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) dummy
Init == dummy = 0
Next == UNCHANGED dummy
Inv == \A x, y \in (SUBSET {}) : FALSE
====
