---- MODULE Fuzz ----
VARIABLES (* @type: Bool; *) v1
A1 == UNCHANGED v1
(* @type: <<Bool>>; *) vars == <<v1>>
Init == v1 = FALSE
Next == A1
Prop == [](<>([](<>TRUE)))
====
