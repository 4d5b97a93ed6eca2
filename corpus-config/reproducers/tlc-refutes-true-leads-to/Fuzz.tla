---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) v1
A1 == UNCHANGED v1
(* @type: <<Int>>; *) vars == <<v1>>
Init == v1 = (1 % 3)
Next == A1
Prop == (~([](<>TRUE))) ~> FALSE
====
