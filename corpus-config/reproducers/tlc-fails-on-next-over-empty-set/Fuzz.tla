---- MODULE Fuzz ----
EXTENDS Naturals
VARIABLES (* @type: Int; *) v1
A1 == \E x \in (1..0) : UNCHANGED v1
(* @type: <<Int>>; *) vars == <<v1>>
Init == v1 = (1 % 3)
Next == A1
Prop == v1 = 1
====
