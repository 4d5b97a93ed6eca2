---- MODULE Fuzz ----
CONSTANTS Nil
VARIABLES (* @type: Int; *) dummy
Init == dummy = 0
Next == UNCHANGED dummy
Inv == Nil \in (SUBSET {})
====
