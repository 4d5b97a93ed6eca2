---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) v1
Init == v1 = 2
Next == UNCHANGED v1
Prop == IF (0 * v1) = 0 THEN [](v1 # 0) ELSE v1 # 2
====
