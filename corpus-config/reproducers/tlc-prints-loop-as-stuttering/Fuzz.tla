---- MODULE Fuzz ----
VARIABLES (* @type: Bool; *) v1
A1 == v1' = (~v1)
(* @type: <<Bool>>; *) vars == <<v1>>
Init == v1 = FALSE
Next == A1
Prop == v1 ~> (<>([](v1 # TRUE)))
Fairness == SF_v1(A1)
Spec == Init /\ [][Next]_vars /\ Fairness
====
