---- MODULE Part2 ----
VARIABLES (* @type: Bool; *) v1_2
(* @type: ((Bool) => Bool) => Bool; *) Moved_2(F1(_)) == F1(UNCHANGED v1_2)
====
