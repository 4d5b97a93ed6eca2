---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) v1
A1 == UNCHANGED v1
(* @type: <<Int>>; *) vars == <<v1>>
Init == v1 = (1 % 3)
Next == A1
Prop == [](<>(LET (* @type: Seq(Bool); *) d0 == <<TRUE, TRUE, TRUE, TRUE, FALSE, TRUE>> IN IF (0 \in (DOMAIN d0)) THEN d0[0] ELSE FALSE))
====
