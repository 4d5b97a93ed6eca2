---- MODULE Part2 ----
EXTENDS Naturals
VARIABLES (* @type: Int; *) step_2
CONSTANTS (* @type: { a: Int, b: Int }; *) C2_
(* @type: Bool; *) Moved_2 == (0 % 2) = 1
====
