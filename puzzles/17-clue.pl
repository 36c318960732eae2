% A puzzle with the fewest givens possible, of the kind that Gordon Royle collected.
[[x, x, x, x, x, x, x, 1, x],
 [4, x, x, x, x, x, x, x, x],
 [x, 2, x, x, x, x, x, x, x],
 [x, x, x, x, 5, x, 4, x, 7],
 [x, x, 8, x, x, x, 3, x, x],
 [x, x, 1, x, 9, x, x, x, x],
 [3, x, x, 4, x, x, 2, x, x],
 [x, 5, x, 1, x, x, x, x, x],
 [x, x, x, 8, x, 6, x, x, x]]
