# A position in a Combat Cards scenario, here Hill Farm. Only to_act is needed, and what you leave
# out is as the scenario has it. Give cards as names, as a number, or as both: [Aim, 2].
# If a card's name is a number, put it in quotes.

to_act: blue
turn: 5                 # counting both players' turns
commands: 1             # left this turn; by default all
played: true            # whether a card has been played this turn
discarded: false        # whether the player has begun to discard
blue:
  units:                # a unit may be shaken, dug_in, concealed, spotted, ordered or acted
    B: {square: [4, 1], facing: north-east, concealed: true}
    F: {square: [4, 5], dug_in: true, acted: true}
  eliminated: [H]       # lost in this battle
  absent: []            # taking no part, such as a campaign's earlier casualties
  hand: [Aim, Dash, Rally, Hide, Creep]
  discards: 7           # leave this out if nobody has counted the pile
red:
  units:
    S: {square: [8, 5], shaken: true}
  hand: 6
  known: []             # those of its cards that everybody knows it to hold
