---- MODULE Fuzz ----
EXTENDS TLC
VARIABLE  v
Init == v = 0
Next == UNCHANGED v
Inv == LET f == 2 :> v @@ <<1>> IN (CASE PrintT(f) -> f) = <<1, 0>>
====
