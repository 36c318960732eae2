"""Reads a Sudoku as a line with . for blanks, and writes the minimal encoding as DIMACS CNF.

It takes grids with square blocks: 4x4, 9x9, 16x16 and so on.
"""

from itertools import combinations
from math import isqrt

line = input()
# Above 9x9, the cells have spaces between them.
cells = line.split() if " " in line else list(line)
side = isqrt(len(cells))
block = isqrt(side)
span = range(1, side + 1)


def variable(r: int, c: int, d: int) -> int:
    """Row r, column c holds the digit d. Each is counted from 1."""
    return side * side * (r - 1) + side * (c - 1) + d


rows = [[(r, c) for c in span] for r in span]
columns = [[(r, c) for r in span] for c in span]
blocks = [
    [(top + r, left + c) for r in range(block) for c in range(block)]
    for top in span[::block]
    for left in span[::block]
]

# Each cell has a digit.
clauses = [[variable(r, c, d) for d in span] for r in span for c in span]

# No house has a digit twice.
for house in rows + columns + blocks:
    for first, second in combinations(house, 2):
        clauses += [[-variable(*first, d), -variable(*second, d)] for d in span]

# The givens stay.
for index, cell in enumerate(cells):
    if cell != ".":
        clauses.append([variable(index // side + 1, index % side + 1, int(cell))])

print("p cnf", side**3, len(clauses))
for clause in clauses:
    print(*clause, 0)
