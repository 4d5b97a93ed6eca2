---- MODULE Fuzz ----
VARIABLES (* @type: Int; *) v2
Init == v2 \in {0, 1}
Next == UNCHANGED v2
Prop == ~([](~(<>(v2 # 1))))
====
