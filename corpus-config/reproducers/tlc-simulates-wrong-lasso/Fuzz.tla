---- MODULE Fuzz ----
VARIABLE  v
Next == v' = 1
Spec == (v = 0 /\ [][Next]_v) /\ WF_v(Next)
Prop == <>([](v = 1))
====
