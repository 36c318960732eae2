%* A 4x4, and the
   program for it *%
#const n = 4.
digit(1..n).
initial(1,1,1). initial(2,3,2). % the top band
initial(3, 2, 3).
initial(4, 4, 4).
{ cell(R,C,D) : digit(D) } = 1 :- digit(R), digit(C).
:- initial(R,C,D),
   not cell(R,C,D).
#show cell/3.
