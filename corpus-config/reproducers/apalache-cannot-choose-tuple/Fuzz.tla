---- MODULE Fuzz ----
VARIABLES (* @type: Bool; *) done0
Init == done0 = TRUE
Next == FALSE /\ ((CHOOSE <<x, y>> \in (LET (* @type: Set(<<<<Int, Str>>, Str>>); *) d1 == {} IN d1) : TRUE) = <<<<1, "a">>, "a">>)
====
