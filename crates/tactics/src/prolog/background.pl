% The predicates that tactics are written in, defined on the facts below.
%
% A position is before(Id, Move) or after(Id, Move), where Move is the legal move in question.
% suggests(Name, Id, Move) is what one tactic suggests, and plays(Id, Move) what the whole list does.
% main prints both for every position:  swipl -g main -t halt FILE

:- dynamic position/3, previous/2, stands/3, step/5, changes/3, told/3, reply/4, within/3, given/4.
:- dynamic tactic/3, pattern/2, arm/3, region/3, hexagonal/0, corner/1, central/1, rim/1, royal_kind/1, officer_kind/1.
:- discontiguous position/3, previous/2, stands/3, step/5, changes/3, told/3, reply/4, within/3, given/4.
:- discontiguous tactic/3, pattern/2, square/3, seen/4, corner/1, central/1, rim/1.
:- discontiguous kind_worth/2, royal_kind/1, officer_kind/1.
:- style_check(-singleton).
:- table reach/3.

main :-
    forall(position(Id, _, _),
           (   forall(suggests(Name, Id, Move), format("~w ~w ~w~n", [Id, Name, Move])),
               forall(plays(Id, Move), format("~w * ~w~n", [Id, Move])),
               abolish_all_tables
           )).

moves(Id, Moves) :- findall(Move, step(Id, Move, _, _, _), Moves).

suggests(Name, Id, Move) :-
    moves(Id, Moves), tactic(Name, Force, Tests), kept(Force, Tests, Id, Moves, Kept),
    \+ ( Force == avoid, Kept == Moves ),
    member(Move, Kept).

plays(Id, Move) :-
    moves(Id, Moves), findall(Force-Tests, tactic(_, Force, Tests), List),
    decide(List, Id, Moves, Left), member(Move, Left).

decide([], _, Moves, Moves).
decide([Force-Tests|Later], Id, Moves, Left) :-
    kept(Force, Tests, Id, Moves, Kept),
    (   Kept == [] -> decide(Later, Id, Moves, Left)
    ;   Force == play -> Left = Kept
    ;   decide(Later, Id, Kept, Left)
    ).

kept(Force, Tests, Id, Moves, Kept) :-
    foldl(narrow(Id), Tests, Moves, Passing),
    ( Force == avoid -> subtract(Moves, Passing, Kept) ; Kept = Passing ).

narrow(Id, pattern(N), Moves, Kept) :- findall(M, ( member(M, Moves), once(pattern(N, before(Id, M))) ), Kept).
narrow(Id, given(N), Moves, Kept) :- findall(M, ( member(M, Moves), given(Id, M, N, 1) ), Kept).
narrow(Id, best(Sign, Measure), Moves, Kept) :-
    findall(Score-M, ( member(M, Moves), value(Measure, Id, M, Value), Score is Sign * Value ), Scored),
    findall(M, ( max_member(Best-_, Scored), member(Best-M, Scored) ), Kept).

% Positions.

make_move(From, To, before(Id, Move), after(Id, Move)) :- step(Id, Move, From, To, _).

legal_move(From, To, Position) :- ends(From, To, Position), From \== none, To \== none.
playable(To, Position) :- ends(_, To, Position), To \== none.
ends(From, To, before(Id, _)) :- step(Id, _, From, To, _).
ends(From, To, after(Id, Move)) :- reply(Id, Move, From, To).

piece(before(Id, _), At, Piece) :- stands(Id, At, Piece).
piece(after(Id, Move), At, Piece) :-
    changes(Id, Move, Changes),
    ( member(At-Piece, Changes), Piece \== empty ; stands(Id, At, Piece), \+ memberchk(At-_, Changes) ).
piece(without(Gone, Position), At, Piece) :- piece(Position, At, Piece), At \== Gone.

occupant(Position, At, Occupant) :- ( piece(Position, At, Piece) -> Occupant = Piece ; Occupant = empty ).
side(Position, At, Side) :- piece(Position, At, piece(Side, _)).
other(first, second).
other(second, first).
me(Position, Side) :- arg(1, Position, Id), position(Id, Side, _).
they(Position, Side) :- me(Position, Me), other(Me, Side).

square(At) :- square(At, _, _).
different_pos(A, B) :- square(A), square(B), A \== B.
mine(At, Position) :- me(Position, Side), side(Position, At, Side).
theirs(At, Position) :- they(Position, Side), side(Position, At, Side).
empty(At, Position) :- square(At), \+ piece(Position, At, _).
royal(At, Position) :- piece(Position, At, piece(_, Kind)), royal_kind(Kind).
officer(At, Position) :- piece(Position, At, piece(_, Kind)), officer_kind(Kind).
worth_of(Position, At, Worth) :- piece(Position, At, piece(_, Kind)), kind_worth(Kind, Worth).
worth(At, Points, Position) :- worth_of(Position, At, Worth), Worth >= 100 * Points.
worth_more(A, B, Position) :- worth_of(Position, A, More), worth_of(Position, B, Less), More > Less.

in(At, Region, Position) :- me(Position, Side), region(Region, Side, Set), square(At), is_in(Set, Position, At).

is_in(listed(N), without(_, Position), At) :- !, is_in(listed(N), Position, At).
is_in(listed(N), Position, At) :- !, within(Position, N, Squares), memberchk(At, Squares).
is_in(Set, Position, At) :- occupant(Position, At, Occupant), admits(Set, At, Occupant), !.

admits(on(Squares), At, _) :- memberchk(At, Squares).
admits(holding(Occupants), _, Occupant) :- memberchk(Occupant, Occupants).
admits(not(Set), At, Occupant) :- \+ admits(Set, At, Occupant).
admits(and(A, B), At, Occupant) :- admits(A, At, Occupant), admits(B, At, Occupant).
admits(or(A, B), At, Occupant) :- ( admits(A, At, Occupant) ; admits(B, At, Occupant) ).

% The board.

shifted(At, DX, DY, To) :- square(At, X, Y), ToX is X + DX, ToY is Y + DY, square(To, ToX, ToY).
next_to(A, B) :- axis(DX, DY), ( shifted(A, DX, DY, B) ; shifted(A, -DX, -DY, B) ).
ahead(A, B, Position) :- me(Position, Side), seen(A, Side, File, Back), seen(B, Side, File, Front), Front > Back.
length2(DX, DY, D) :- ( hexagonal -> D is DX * DX + DY * DY + DX * DY ; D is DX * DX + DY * DY ).
distance(A, B, D) :- square(A, AX, AY), square(B, BX, BY), length2(AX - BX, AY - BY, D).
to_centre(At, D) :- square(At, X, Y), board(Width, Height), length2(2 * X + 1 - Width, 2 * Y + 1 - Height, D).

% Attacks. A walk is at real-Square, or at supposed-Square if it holds only with an enemy there.

walk(step(DX, DY), context(_, _, Barred), real-At, Mode-To) :-
    At \== Barred, shifted(At, DX, DY, To), member(Mode, [real, supposed]).
walk(test(Set, _), context(Position, _, _), real-At, real-At) :- is_in(Set, Position, At).
walk(test(Set, possible), context(Position, Enemy, _), supposed-At, supposed-At) :-
    (   Set = listed(_) -> is_in(Set, Position, At)
    ;   once(( kind_worth(Kind, _), admits(Set, At, piece(Enemy, Kind)) ))
    ).
walk(sequence([]), _, State, State).
walk(sequence([Part|Parts]), Context, From, To) :- walk(Part, Context, From, Via), walk(sequence(Parts), Context, Via, To).
walk(choice(Parts), Context, From, To) :- member(Part, Parts), walk(Part, Context, From, To).
walk(repeat(Body), Context, From, To) :- closure([From], Body, Context, [From], All), member(To, All).

closure([], _, _, All, All) :- !.
closure(Front, Body, Context, Known, All) :-
    findall(To, ( member(From, Front), walk(Body, Context, From, To) ), Found), sort(Found, Sorted),
    ord_subtract(Sorted, Known, New), ord_union(Known, New, More), closure(New, Body, Context, More, All).

reach(Position, From, Squares) :- findall(To, ( can_take(Position, From, To), To \== From ), All), sort(All, Squares).

can_take(Position, From, To) :-
    piece(Position, From, piece(Side, Kind)), other(Side, Enemy), arm(piece(Side, Kind), How, Path),
    walk(Path, context(Position, Enemy, none), real-From, Mode-End),
    (   How == lands
    ->  To = End, ( side(Position, To, Enemy) -> Mode == real ; Mode == supposed )
    ;   Mode == real, side(Position, To, Enemy), \+ walk(Path, context(Position, Enemy, To), real-From, real-End)
    ).

reaches(Position, From, To) :- piece(Position, From, _), reach(Position, From, Squares), member(To, Squares).

attacks(A, B, Position) :- side(Position, A, Side), other(Side, Enemy), reaches(Position, A, B), side(Position, B, Enemy).
defends(A, B, Position) :- side(Position, A, Side), reaches(Position, A, B), side(Position, B, Side).
attacked(At, Position) :- piece(Position, At, _), once(attacks(_, At, Position)).
defended(At, Position) :- piece(Position, At, _), once(defends(_, At, Position)).
threatens(A, B, Position) :- attacks(A, B, Position), once(( worth_more(B, A, Position) ; \+ defended(B, Position) )).
threatened(At, Position) :- piece(Position, At, _), once(threatens(_, At, Position)).
outnumbered(At, Position) :-
    piece(Position, At, _), aggregate_all(count, attacks(_, At, Position), Attackers),
    aggregate_all(count, defends(_, At, Position), Defenders), Attackers > Defenders.
cheapest(Relation, At, Position, Least) :- aggregate_all(min(W), ( call(Relation, By, At, Position), worth_of(Position, By, W) ), Least).
loss(Position, At, Loss) :-
    worth_of(Position, At, Worth), cheapest(attacks, At, Position, Attacker),
    (   cheapest(defends, At, Position, Defender)
    ->  ( outnumbered(At, Position) -> Loss is min(Worth, Worth - Attacker + Defender) ; Loss is Worth - Attacker )
    ;   Loss = Worth
    ).
stake(Whose, Position, Stake) :- highest(Loss, ( call(Whose, At, Position), loss(Position, At, Loss), Loss > 0 ), Stake).
behind(Front, Middle, Back, Position) :-
    reaches(Position, Front, Middle), piece(Position, Middle, _), reaches(without(Middle, Position), Front, Back),
    Back \== Middle, piece(Position, Back, _), \+ reaches(Position, Front, Back).

% The move.

says(before(Id, Move), Fact) :- told(Id, Move, Facts), memberchk(Fact, Facts).
wins(Before) :- says(Before, wins).
loses(Before) :- says(Before, loses).
draws(Before) :- says(Before, draws).
promotes(Before) :- says(Before, promotes).
allows_win(Before) :- says(Before, allows_win).
stops_win(before(Id, Move)) :-
    \+ allows_win(before(Id, Move)), moves(Id, Moves), length(Moves, Count),
    aggregate_all(count, ( member(Other, Moves), allows_win(before(Id, Other)) ), Allowing), 2 * Allowing >= Count.
by(Name, before(Id, Move)) :- step(Id, Move, _, _, Name).
taken(Before, At) :- make_move(_, _, Before, After), theirs(At, Before), \+ theirs(At, After).
captures(Before) :- taken(Before, _).
checks(Before) :- make_move(_, _, Before, After), royal(At, After), theirs(At, After), attacked(At, After).
in_check(Before) :- royal(At, Before), mine(At, Before), attacked(At, Before).
gains(Points, before(Id, Move)) :- value(gain, Id, Move, Gain), Gain >= 100 * Points.
safe(Before) :- make_move(_, _, Before, After), stake(mine, After, 0).
makes_threat(Before) :- make_move(_, _, Before, After), stake(theirs, Before, Old), stake(theirs, After, New), New > Old.
under_threat(Before) :- \+ stake(mine, Before, 0).
advances(before(Id, Move)) :- value(advance, Id, Move, Ranks), Ranks > 0.
retreats(before(Id, Move)) :- value(advance, Id, Move, Ranks), Ranks < 0.
pieces(Least, Before) :- aggregate_all(count, piece(Before, _, _), Count), Count >= Least.
makes_line(Least, before(Id, Move)) :- value(line, Id, Move, Length), Length >= Least.
blocks_line(Least, Before) :- make_move(_, To, Before, _), they(Before, Side), line(Before, Side, To, Length), Length >= Least.

line(Position, Side, At, Length) :-
    highest(L, ( square(At), axis(DX, DY), run(Position, Side, At, DX, DY, A), run(Position, Side, At, -DX, -DY, B), L is A + B + 1 ), Length).
run(Position, Side, At, DX, DY, Length) :-
    ( shifted(At, DX, DY, Next), side(Position, Next, Side) -> run(Position, Side, Next, DX, DY, Rest), Length is Rest + 1 ; Length = 0 ).

% The last moves.

arrived(New, Old, At) :-
    stands(New, At, Piece),
    ( stands(New, Placed, _), \+ stands(Old, Placed, _) -> \+ stands(Old, At, _) ; \+ stands(Old, At, Piece) ).
just_moved(At, before(Id, _)) :-
    previous(Id, Last), previous(Last, Earlier),
    ( arrived(Id, Last, At) ; arrived(Last, Earlier, At), stands(Last, At, Piece), stands(Id, At, Piece) ).
just_captured(before(Id, _)) :-
    previous(Id, Last), position(Id, Side, _),
    aggregate_all(count, stands(Id, _, piece(Side, _)), Now), aggregate_all(count, stands(Last, _, piece(Side, _)), Then), Now < Then.

% Measures, which are 0 where the move lacks a square that they need.

value(Measure, Id, Move, Value) :-
    Before = before(Id, Move), make_move(From, To, Before, After),
    ( measure(Measure, From, To, Before, After, Found) -> Value = Found ; Value = 0 ).

highest(Value, Goal, Highest) :- ( aggregate_all(max(Value), Goal, Found) -> Highest = Found ; Highest = 0 ).
scope(Position, At, Count) :- square(At), reach(Position, At, Squares), length(Squares, Count).

measure(given(N), _, _, before(Id, Move), _, V) :- given(Id, Move, N, V).
measure(captured, _, _, Before, _, V) :- aggregate_all(sum(W), ( taken(Before, At), worth_of(Before, At, W) ), V).
measure(worth, _, To, _, After, V) :- worth_of(After, To, V).
measure(threat, _, To, _, After, V) :- highest(W, ( threatens(To, At, After), worth_of(After, At, W) ), V).
measure(risk, _, _, _, After, V) :- highest(W, ( mine(At, After), threatened(At, After), worth_of(After, At, W) ), V).
measure(gain, From, To, Before, After, V) :-
    measure(captured, From, To, Before, After, Taken), stake(mine, After, Stake),
    ( worth_of(Before, From, Old), To \== none -> highest(W, worth_of(After, To, W), New), V is Taken + New - Old - Stake ; V is Taken - Stake ).
measure(scope, _, To, _, After, V) :- scope(After, To, V).
measure(scope_gain, From, To, Before, After, V) :- scope(Before, From, Old), scope(After, To, New), V is New - Old.
measure(king_distance, _, To, _, After, V) :- aggregate_all(min(D), ( royal(At, After), theirs(At, After), distance(To, At, D) ), V).
measure(last_distance, _, To, Before, _, V) :- aggregate_all(min(D), ( just_moved(At, Before), theirs(At, Before), distance(To, At, D) ), V).
measure(centre_distance, _, To, _, _, V) :- to_centre(To, V).
measure(centring, From, To, _, _, V) :- to_centre(From, Old), to_centre(To, New), V is Old - New.
measure(advance, From, To, Before, _, V) :- me(Before, Side), seen(From, Side, _, Old), seen(To, Side, _, New), V is New - Old.
measure(progress, _, To, Before, _, V) :- me(Before, Side), seen(To, Side, _, V).
measure(length, From, To, _, _, V) :- distance(From, To, V).
measure(line, _, To, _, After, V) :- me(After, Side), line(After, Side, To, V).
measure(replies, _, _, _, After, V) :- aggregate_all(count, ends(_, _, After), V).
