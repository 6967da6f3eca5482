"""Runs inside GNU Backgammon, and answers each line's board and dice with its 0-ply move in a game of one point."""

import json
import sys

import gnubg

gnubg.command("set display off")
gnubg.command("new match 1")
for line in sys.stdin:
    board, dice = json.loads(line)
    move = gnubg.findbestmove(board, gnubg.cubeinfo(), gnubg.evalcontext(0, 0, 1, 0, 0.0), dice)
    print("\nmove", json.dumps(move), flush=True)
