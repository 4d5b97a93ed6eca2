---- MODULE Part1 ----
EXTENDS Naturals
VARIABLES (* @type: Int; *) step_,
          (* @type: Set(Bool); *) v1_
Moved_ == [][step_' = (0 + 1)]_<<0, {}>>
====
