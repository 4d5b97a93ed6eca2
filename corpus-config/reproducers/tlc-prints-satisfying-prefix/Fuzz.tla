---- MODULE Fuzz ----
VARIABLE  v
Init == v \in {FALSE, TRUE}
Next == UNCHANGED v
P == ~(<>(~(<>(v = FALSE))))
====
