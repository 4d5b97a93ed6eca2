---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) v1
Init == v1 = 1
Next == UNCHANGED v1
Prop == (<>([][TRUE]_(0))) /\ (<>([](<>(v1 = 0))))
====
