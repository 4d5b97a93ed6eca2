---- MODULE Fuzz ----
VARIABLES (* @type: Bool; *) v1
Init == v1 = TRUE
Next == UNCHANGED v1
Prop == (TRUE ~> TRUE) ~> TRUE
====
