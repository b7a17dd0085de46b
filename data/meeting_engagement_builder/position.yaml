# A position in Meeting Engagement, after both forms were shown. Only to_act is needed.
# A side may also have the keys of its forms: units, decks, remove, want and give.

to_act: german
turn: 5                 # the round
phase: action           # action, spending (after the objectives have paid) or, from round 6, status
initiative: german      # it differs from to_act only while the other side spends
side_a: american
american:
  victory_points: 4
  command: 2
  bid: 0                # the command on its initiative card
  holds: [American Start, Hill]
german:
  victory_points: 3
  bid: 1
  holds: [German Start, Farm]
