---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) v1
Init == v1 = 2
Next == UNCHANGED v1
Prop == <>((0 * v1) = 1)
====
