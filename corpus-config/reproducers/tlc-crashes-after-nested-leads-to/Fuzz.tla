---- MODULE Fuzz ----
VARIABLE  v1
Prop == TRUE ~> (\A x \in {<<1>>, <<2>>} : (LET F1(y, z) == TRUE IN F1(1, (2 \in v1))) ~> (1 \in v1))
Spec == v1 = {1} /\ [][(v1' \in {{}, {2}}) \/ (UNCHANGED v1) \/ FALSE]_v1 /\ WF_v1(FALSE)
====
