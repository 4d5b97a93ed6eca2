---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Set(Int -> Int); *) v2
Init == v2 \in {{[x \in (1..0) |-> 0]}}
Next == v2' = (v2 \cup {[x \in (3..0) |-> 0]})
====
