---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Set(Int); *) v3
Init == (v3 = {}) /\ ({x \in {0} : v3 \in (SUBSET Int)} = {})
Next == UNCHANGED v3
====
