---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) v1,
          (* @type: Int; *) v2
Init == (v1 = 0) /\ (v2 = 1)
Next == (v1' = ((v1 + 1) % 3)) /\ (v2' = ((v2 + (v1 + 1)) % 3))
Prop == ([](<>(v1 # 2))) ~> ([](v2 # 1))
====
