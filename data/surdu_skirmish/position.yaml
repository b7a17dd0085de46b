# A position in Surdu's skirmish, for the default scenario. With your own, pass both files to --file.
# Write only what has changed since the scenario's start, and delete the rest.

half_squads:
  Able:
    endurance: [3, 0, 2, 3, 3]  # for each figure; at 0 it is out, and counts as a loss
    wounded: {3: [arm]}         # by the figure's number
    stunned: [1]
    place: Barn                 # leave this out on a measured table
    roll: 4                     # for this turn; a half squad without one rolls now
  Baker: {roll: 2, moving: true}
  Anton: {roll: 4, endurance: [3, 3, 3, 0, 0]}
  Bruno: {roll: 6}              # add "reserve: false" if a reserve has arrived
turn: 3
to_act: Able                    # leave this out to draw an activation card next
waiting: [Anton]                # who acts after it on the same card
drawn: [2, 5 elite, 4]          # this turn's activation cards
flipped: [46, 13, 3]            # action cards since the reshuffle; leave this out if nobody knows
