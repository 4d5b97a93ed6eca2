---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) v
Init == v = 0
Next == UNCHANGED v
Inv == [(LET d == [i \in {1} |-> v] IN d) EXCEPT ![1] = (LET d == @ + 1 IN d)][1] = 1
====
