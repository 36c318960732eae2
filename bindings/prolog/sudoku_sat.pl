:- module(sudoku_sat, [solve/2, show/1, sudoku/0]).

/** <module> Sudoku through the sudoku-sat program

A puzzle is a list of rows, each a list of digits, with x for a blank.
A samurai is 21 rows of 21, with - in its gaps. Other digits, rectangles and
layers cannot be stated in a term, so 0 is a blank here too.
The program sudoku-sat must be on the path.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(process), [process_create/3, process_wait/2]).

%!  solve(+Puzzle, -Solution) is semidet.
%
%   Solution is Puzzle with its blanks filled. Fails if there is none.
%
%   @error sudoku_sat(Message) if Puzzle is not a Sudoku.

solve(Puzzle, Solution) :-
    run([solve, '--to', prolog], Puzzle, Output),
    term_string(Filled, Output),
    Solution = Filled.

%!  show(+Grid) is det.
%
%   Draws a puzzle or a solution on the current output.

show(Grid) :-
    run([show], Grid, Output),
    write(Output).

%!  sudoku is det.
%
%   Asks for a puzzle, which ends with a full stop, and shows its solution.

sudoku :-
    writeln('Please enter puzzle as matrix:'),
    read(Puzzle),
    (   Puzzle == end_of_file
    ->  true
    ;   show(Puzzle),
        nl,
        (   solve(Puzzle, Solution)
        ->  show(Solution)
        ;   writeln(unsolvable)
        )
    ).

%!  run(+Arguments, +Grid, -Output:string) is semidet.
%
%   Gives Grid to the program. Fails if its answer is no.

run(Arguments, Grid, Output) :-
    must_be(list(list), Grid),
    maplist(maplist(cell), Grid, Rows),
    process_create(path('sudoku-sat'), Arguments,
                   [stdin(pipe(In)), stdout(pipe(Out)), stderr(pipe(Err)), process(Process)]),
    call_cleanup(writeq(In, Rows), close(In)),
    call_cleanup(read_string(Out, _, Output), close(Out)),
    call_cleanup(read_string(Err, _, Message), close(Err)),
    process_wait(Process, Status),
    answer(Status, Message).

% A variable is a blank too, as in constraint programs.
cell(Cell, x) :-
    var(Cell),
    !.
cell(Cell, Cell).

answer(exit(0), _) :-
    !.
answer(Status, Message) :-
    Status \== exit(1),
    throw(error(sudoku_sat(Message), _)).

:- multifile prolog:error_message//1.

prolog:error_message(sudoku_sat(Message)) -->
    ['~s'-[Message]].
