---- MODULE Fuzz ----
EXTENDS Bags
VARIABLES (* @type: Int; *) dummy
Init == dummy = 0
Next == UNCHANGED dummy
Inv == LET F1(x) == "1" IN BagOfAll(F1, <<1>>) = <<>>
====
