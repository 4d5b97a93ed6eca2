---- MODULE Fuzz ----
VARIABLES v, w
I == INSTANCE Part WITH a <- v, b <- w
Init == v = 0 /\ w = 0
Next == UNCHANGED I!both
====
