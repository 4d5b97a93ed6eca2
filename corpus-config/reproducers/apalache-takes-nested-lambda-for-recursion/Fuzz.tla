---- MODULE Fuzz ----
EXTENDS Integers, Apalache
VARIABLES (* @type: Int; *) v
Init == v = 0
Next == UNCHANGED v
Inv == ApaFoldSet(LAMBDA a, b : a + ApaFoldSet(LAMBDA c, d : (c + d) + b, 0, {1}), 0, {v}) = 1
====
