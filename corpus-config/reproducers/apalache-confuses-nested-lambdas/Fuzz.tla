---- MODULE Fuzz ----
EXTENDS Apalache
VARIABLES (* @type: Bool; *) done0
Init == done0 = TRUE
Next == FALSE /\ (MkSeq(2, LAMBDA x : LET (* @type: (Int) => Seq(Int); *) F1(y) == ApaFoldSeqLeft(LAMBDA z, x3 : LET (* @type: (Seq(Int), Int) => Seq(Int); *) F2(x4, x5) == <<>> IN F2(z, x3), <<>>, <<>>) IN F1(x))[2] = <<>>)
====
