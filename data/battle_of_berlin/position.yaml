# A position in Battle of Berlin. Only to_act is needed, so write what you know and delete the rest.
# Give cards as names, as a number, or as both: [Red Army, 2] is that card and two others.

to_act: zhukov
phase: drawn            # start (before the rows are filled), drawn, or attack (after any discards)
turn: 9                 # counting both players' turns
front_row: [Minefields, Ninth Army]
city_row: []
zhukov:
  captured: 9           # in all the stages together
  hand: [Red Army, Advance, Highway]
koniev:
  captured: 7
  hand: 4
  known: []             # those of his cards that the opponent knows him to hold
in_play: []             # cards played this turn to draw more
captures_this_turn: 0
discards: 20            # leave this out if nobody has counted the pile
