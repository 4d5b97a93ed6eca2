---- MODULE Part1 ----
VARIABLES (* @type: Int -> { a: Bool, b: Int }; *) v1_,
          (* @type: A(Int) | B(Set(PROC)); *) v2_
A2_ == UNCHANGED <<v1_, v2_>>
(* @type: Bool; *) Moved_ == A2_
====
