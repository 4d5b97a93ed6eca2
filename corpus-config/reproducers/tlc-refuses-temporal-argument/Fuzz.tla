---- MODULE Fuzz ----
VARIABLES (* @type: Set(Int); *) v1
Init == v1 = {}
Next == UNCHANGED v1
Prop == <>(LET (* @type: (Set(Int), Bool) => Bool; *) F1(x, y) == TRUE IN F1({}, TRUE ~> TRUE))
====
