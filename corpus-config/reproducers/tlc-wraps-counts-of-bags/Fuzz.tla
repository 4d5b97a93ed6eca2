---- MODULE Fuzz ----
EXTENDS Integers, Bags
VARIABLES (* @type: Int; *) v
Init == v = 0
Next == UNCHANGED v
Inv == BagCardinality([x \in {0, 1} |-> 2147483646 + v]) > 0
====
