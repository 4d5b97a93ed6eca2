---- MODULE Part1 ----
EXTENDS Sequences
VARIABLES (* @type: Seq(Set(Int)); *) hidden_
(* @type: Set(Int); *) Moved_ == Head(<<>>)
====
